import {
  acceptsOtherKeys,
  alternativesOf,
  formatPath,
  isJsonObject,
  isLocked,
  sameValue,
  type Field,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { useMemo, useState } from 'react';
import { useT } from '../../translation';
import { Notice } from '../../ui/Notice';
import { Fold } from '../Fold';
import { Alternatives } from './Alternatives';
import {
  useEditor,
  useEditorState,
  useUnfolded,
  type FieldProps,
} from './context';
import { FieldView } from './FieldView';
import { OtherFields } from './YamlField';

export function Member(props: {
  parent: FieldProps;
  field: Field;
  required?: boolean;
}) {
  const { parent, field } = props;
  const editor = useEditor();
  const path = [...parent.path, field.key];
  // A rule on the old value binds only once there is one. A field that differs from it stays open, to be put right.
  const holdsOriginal = useEditorState(() => {
    const original = field.immutable ? editor.original(path) : undefined;
    return original !== undefined && sameValue(original, editor.read(path));
  });
  // The key of a new row may pass through that of an old one while it is typed.
  const [heldAtFirst] = useState(holdsOriginal);
  const frozen =
    holdsOriginal && (heldAtFirst || !parent.listKeys?.includes(field.key));
  const isHidden = useEditorState(({ hidden, messages }) => {
    if (field.schema['x-ui-visible-when'] === undefined) return false;
    const key = formatPath(path);
    return (hidden === 'all' || hidden.has(key)) && !messages.has(key);
  });
  if (isHidden) return null;
  return (
    <FieldView
      field={field}
      path={path}
      label={field.label}
      required={props.required || field.required}
      locked={parent.locked || frozen || isLocked(field.schema)}
    />
  );
}

/** Appears only with an error, which the user could not mend otherwise. */
function HiddenMember(props: { parent: FieldProps; field: Field }) {
  const [shown] = useUnfolded(
    [[...props.parent.path, props.field.key]],
    () => false,
  );
  return shown ? <Member {...props} /> : null;
}

function Advanced({ parent, fields }: { parent: FieldProps; fields: Field[] }) {
  const t = useT();
  const editor = useEditor();
  const paths = fields.map(({ key }) => [...parent.path, key]);
  const [open, setOpen] = useUnfolded(paths, () =>
    paths.some(path => editor.read(path) !== undefined),
  );
  return (
    <Fold label={t('form.field.advanced')} open={open} onToggle={setOpen}>
      {fields.map(field => (
        <Member key={field.key} parent={parent} field={field} />
      ))}
    </Fold>
  );
}

/** Keys from pasted YAML, a link or an older schema that the server would refuse. */
function UnknownMembers({ field, path }: FieldProps) {
  const t = useT();
  const editor = useEditor();
  const unknown: string[] = JSON.parse(
    useEditorState(() => {
      const value = editor.read(path);
      const keys = Object.keys(isJsonObject(value) ? value : {});
      return JSON.stringify(
        keys.filter(key => !field.children().some(child => child.key === key)),
      );
    }),
  );
  return (
    <>
      {unknown.map(key => (
        <Notice
          key={key}
          severity="error"
          data-invalid
          action={
            <Button
              color="inherit"
              size="small"
              aria-label={t('form.field.remove', { label: key })}
              onClick={() => editor.write([...path, key], undefined)}
            >
              {t('form.field.removeUnknown')}
            </Button>
          }
        >
          {t('form.field.unknown', { key })}
        </Notice>
      ))}
    </>
  );
}

/** The fields of an object. */
export function Members(props: FieldProps) {
  const { field } = props;
  const alternatives = useMemo(() => alternativesOf(field), [field]);
  const ordinary = field
    .children()
    .filter(({ key }) => !alternatives.some(a => a.keys.includes(key)));
  const advanced = ordinary.filter(child => child.advanced && !child.hidden);
  const main = ordinary.filter(child => !advanced.includes(child));
  // The choice has to be made, so it follows the last required field.
  const split = main.map(child => child.required).lastIndexOf(true) + 1;

  const render = (child: Field) =>
    child.hidden ? (
      <HiddenMember key={child.key} parent={props} field={child} />
    ) : (
      <Member key={child.key} parent={props} field={child} />
    );

  return (
    <>
      {main.slice(0, split).map(render)}
      {alternatives.length > 0 && (
        <Alternatives {...props} alternatives={alternatives} />
      )}
      {main.slice(split).map(render)}
      {advanced.length > 0 && <Advanced parent={props} fields={advanced} />}
      {acceptsOtherKeys(field.schema) ? (
        <OtherFields {...props} />
      ) : (
        <UnknownMembers {...props} />
      )}
    </>
  );
}
