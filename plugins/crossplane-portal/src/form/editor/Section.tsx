import { formatPath } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ReactNode } from 'react';
import { Fold } from '../Fold';
import { ErrorText, Help } from '../LabelledInput';
import { Badges } from './Badges';
import { useEditor, useMessage, useUnfolded, type FieldProps } from './context';
import { DormantDefaults } from './DormantDefaults';
import { FieldMenu } from './FieldMenu';

// Where XRDs conventionally keep everything that matters.
const MAIN_SECTIONS = ['parameters', 'forProvider'];

/** An object, list or map. An optional one with nothing in it starts folded. */
export function Section({
  children,
  ...props
}: FieldProps & { children: ReactNode }) {
  const { field, path, label, required, rowActions } = props;
  const editor = useEditor();
  const message = useMessage(path);
  const [open, setOpen] = useUnfolded(
    [path],
    () =>
      required ||
      editor.read(path) !== undefined ||
      (path.length === 2 &&
        (MAIN_SECTIONS.includes(field.key) ||
          editor.root.children().length === 1)),
  );
  return (
    <Fold
      path={formatPath(path)}
      label={label}
      required={required}
      open={open}
      onToggle={setOpen}
      badges={<Badges {...props} />}
      actions={<FieldMenu {...props} />}
    >
      {(message || (!rowActions && field.schema.description)) && (
        <div>
          <ErrorText standalone text={message} />
          {!rowActions && <Help text={field.schema.description} />}
        </div>
      )}
      <DormantDefaults {...props} />
      {children}
    </Fold>
  );
}
