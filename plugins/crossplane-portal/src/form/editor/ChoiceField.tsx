import {
  choiceOf,
  sameValue,
  unitOf,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { RadioInput, SelectInput } from '../inputs';
import { useT } from '../../translation';
import { useDefault, useEditor, useValue, type FieldProps } from './context';
import { valueAsLine, FieldFrame } from './FieldFrame';

/** An enum of any type, or a boolean. Options go by their JSON, so `1` is not `"1"`. */
export function ChoiceField(props: FieldProps) {
  const { field, path, required, rowActions } = props;
  const t = useT();
  const editor = useEditor();
  const value = useValue(props);
  const fallback = useDefault(path);

  const allowed: JsonValue[] = field.schema.enum?.length
    ? field.schema.enum
    : [true, false];
  const match = allowed.find(option => sameValue(option, value));
  const blank = value === undefined || (!!rowActions && value === '');
  // A value from pasted YAML stays visible even where it is not allowed.
  const offered = match !== undefined || blank ? allowed : [...allowed, value];
  const chosen = match === undefined ? value : match;
  const selected = match === undefined && blank ? '' : JSON.stringify(chosen);

  const unit = unitOf(field.schema);
  function labelOf(option: JsonValue) {
    const { title } = choiceOf(field.schema, option);
    if (title) return title;
    if (unit && typeof option === 'number') return `${option} ${unit}`;
    if (typeof option === 'boolean')
      return t(option ? 'form.field.yes' : 'form.field.no');
    return option === '' ? t('form.field.emptyOption') : valueAsLine(option);
  }

  const none =
    fallback === undefined
      ? t(required || rowActions ? 'form.field.choose' : 'form.field.notSet')
      : t('form.field.default', { value: labelOf(fallback) });
  const radios = field.kind === 'boolean' || field.widget === 'radio';
  const needsValue = required || !!rowActions;
  const options = [
    ...(needsValue && (radios || selected) ? [] : [{ value: '', label: none }]),
    ...offered.map(option => ({
      value: JSON.stringify(option),
      label: allowed.includes(option)
        ? [labelOf(option), choiceOf(field.schema, option).description]
            .filter(Boolean)
            .join(': ')
        : t('form.field.notAllowed', { value: labelOf(option) }),
    })),
  ];
  const Input = radios ? RadioInput : SelectInput;

  return (
    <FieldFrame {...props}>
      {input => (
        <Input
          input={input}
          options={options}
          value={selected}
          onChange={next =>
            editor.write(path, next ? JSON.parse(next) : undefined)
          }
        />
      )}
    </FieldFrame>
  );
}
