import {
  isJsonObject,
  sameValue,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { TextInput } from '../inputs';
import { LabelledInput, type InputProps } from '../LabelledInput';
import { useT } from '../../translation';
import { useYamlText } from '../useYamlText';
import {
  useDefault,
  useEditor,
  useEditorState,
  useUnreadable,
  useValue,
  type FieldProps,
} from './context';
import { valueAsLine, FieldFrame } from './FieldFrame';
import { clearedValue, isListItem } from './specEdits';

function YamlBox(props: {
  input: InputProps;
  yaml: ReturnType<typeof useYamlText>;
  fallback?: JsonValue;
}) {
  const t = useT();
  const { input, yaml, fallback } = props;
  return (
    <TextInput
      input={input}
      multiline
      minRows={3}
      maxRows={20}
      value={yaml.text}
      placeholder={
        fallback === undefined || sameValue(fallback, {})
          ? t('form.field.yaml')
          : t('form.field.default', { value: valueAsLine(fallback) })
      }
      onChange={event => yaml.onChange(event.target.value)}
      inputProps={{ 'data-language': 'yaml' }}
      sx={{ fontFamily: 'monospace', fontSize: 13 }}
    />
  );
}

/** A value whose schema gives it no shape. */
export function YamlField(props: FieldProps) {
  const { path, rowActions } = props;
  const editor = useEditor();
  const fallback = useDefault(path);
  const yaml = useYamlText(useValue(props), read => {
    const value = read === undefined ? clearedValue(path, !!rowActions) : read;
    editor.write(path, value);
    return { value: isListItem(path) ? read : value };
  });
  useUnreadable(path, !!yaml.error);
  return (
    <FieldFrame {...props} error={yaml.error}>
      {input => <YamlBox input={input} yaml={yaml} fallback={fallback} />}
    </FieldFrame>
  );
}

/** The members that an open object holds beside its declared properties. */
export function OtherFields({ field, path, locked, rowActions }: FieldProps) {
  const t = useT();
  const editor = useEditor();
  const isDeclared = (key: string) => field.children().some(c => c.key === key);
  function members(declared: boolean) {
    const value = editor.effective(path);
    return Object.entries(isJsonObject(value) ? value : {}).filter(
      ([key]) => isDeclared(key) === declared,
    );
  }
  const others: [string, JsonValue][] = JSON.parse(
    useEditorState(() => JSON.stringify(members(false))),
  );

  const yaml = useYamlText(
    others.length ? Object.fromEntries(others) : undefined,
    read => {
      const given = read ?? {};
      if (!isJsonObject(given)) return { error: t('form.field.notAMapping') };
      const taken = Object.keys(given).find(isDeclared);
      if (taken) return { error: t('form.field.hasOwnField', { key: taken }) };
      const all = [...members(true), ...Object.entries(given)];
      const removable = !rowActions && path.length > 1 && all.length === 0;
      editor.write(path, removable ? undefined : Object.fromEntries(all));
      return { value: Object.keys(given).length ? given : undefined };
    },
  );
  useUnreadable(path, !!yaml.error);

  return (
    <LabelledInput
      label={t('form.field.others')}
      help={t('form.field.othersHelp')}
      error={yaml.error}
      disabled={locked}
    >
      {input => <YamlBox input={input} yaml={yaml} />}
    </LabelledInput>
  );
}
