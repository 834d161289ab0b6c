import MoreVertIcon from '@mui/icons-material/MoreVert';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState } from 'react';
import { IconAction } from '../IconAction';
import { useT } from '../../translation';
import { useEditor, type FieldProps } from './context';
import { blankValue, isListItem } from './specEdits';

export interface MenuAction {
  label: string;
  run(): void;
}

/** The values that typing cannot tell apart: not set, empty and null. */
export function FieldMenu(props: FieldProps & { more?: MenuAction[] }) {
  const { field, path, label, locked, rowActions, more = [] } = props;
  const t = useT();
  const editor = useEditor();
  const [anchor, setAnchor] = useState<HTMLElement>();
  if (locked) return null;

  const canBeEmpty = !['enum', 'boolean', 'number'].includes(field.kind);
  const actions = [
    !rowActions &&
      (canBeEmpty || field.schema.nullable) && {
        label: t('form.field.unset'),
        run: () => editor.write(path, undefined),
      },
    (!rowActions || isListItem(path)) &&
      canBeEmpty && {
        label: t('form.field.setEmpty'),
        run: () => editor.write(path, blankValue(field)),
      },
    field.schema.nullable && {
      label: t('form.field.setNull'),
      run: () => editor.write(path, null),
    },
    ...more,
  ].filter((action): action is MenuAction => !!action);

  return (
    <>
      {actions.length > 0 && (
        <IconAction
          label={t('form.field.options', { label })}
          aria-haspopup="menu"
          onClick={event => setAnchor(event.currentTarget)}
        >
          <MoreVertIcon fontSize="small" />
        </IconAction>
      )}
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(undefined)}>
          {actions.map(action => (
            <MenuItem
              dense
              key={action.label}
              onClick={() => {
                setAnchor(undefined);
                action.run();
              }}
            >
              {action.label}
            </MenuItem>
          ))}
        </Menu>
      )}
      {rowActions}
    </>
  );
}
