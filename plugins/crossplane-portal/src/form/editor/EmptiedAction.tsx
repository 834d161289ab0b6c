import { REDACTED } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { useT } from '../../translation';
import { EMPTIED } from '../emptied';
import { useEditor, useEditorState, type FieldProps } from './context';

/** For a masked value that was not kept: confirms that the user does without it. */
export function EmptiedAction({ path, label, rowActions }: FieldProps) {
  const t = useT();
  const editor = useEditor();
  const emptied = useEditorState(() => editor.read(path) === EMPTIED);
  if (!emptied) return null;
  const stored = editor.original(path) === REDACTED;
  const empty = rowActions ? '' : undefined;
  return (
    <Button
      size="small"
      sx={{ textTransform: 'none' }}
      onClick={() => editor.write(path, stored ? REDACTED : empty)}
    >
      {t(stored ? 'form.field.keepStored' : 'form.field.leaveEmpty', { label })}
    </Button>
  );
}
