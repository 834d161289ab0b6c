import {
  isJsonObject,
  isLocked,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import LockIcon from '@mui/icons-material/LockOutlined';
import Chip from '@mui/material/Chip';
import { useT } from '../../translation';
import { useEditor, useEditorState, type FieldProps } from './context';
import { hasDefaults, isListItem } from './specEdits';

const badge = { height: 20, m: 0, fontSize: 12, fontWeight: 400 };

/** Says what an input cannot show by itself: null, empty but set, or unchangeable. */
export function Badges({ field, path, locked, rowActions }: FieldProps) {
  const t = useT();
  const editor = useEditor();
  const state = useEditorState(() => {
    const value = editor.read(path);
    if (value === null)
      return rowActions && !field.schema.nullable
        ? undefined
        : 'form.field.isNull';
    const size =
      isJsonObject(value) || Array.isArray(value)
        ? Object.keys(value).length
        : undefined;
    if (size === 0 && hasDefaults(field.schema)) return 'form.field.isDefaults';
    const empty = rowActions
      ? size === 0 && isListItem(path) && !field.schema.required?.length
      : value === '' || size === 0;
    return empty ? 'form.field.isEmpty' : undefined;
  });
  const isSet = isLocked(field.schema);
  const rule = locked ? 'form.field.locked' : 'form.field.immutable';
  return (
    <>
      {state && <Chip size="small" sx={badge} label={t(state)} />}
      {(field.immutable || isSet) && (
        <Chip
          size="small"
          variant="outlined"
          sx={badge}
          icon={<LockIcon sx={{ height: 14 }} />}
          label={t(isSet ? 'form.setByOffering' : rule)}
        />
      )}
    </>
  );
}
