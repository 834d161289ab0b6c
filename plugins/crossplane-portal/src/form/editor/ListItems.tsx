import type {
  Field,
  JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import ArrowUpwardIcon from '@mui/icons-material/ArrowUpward';
import CloseIcon from '@mui/icons-material/Close';
import { useState } from 'react';
import { IconAction } from '../IconAction';
import { useT } from '../../translation';
import { useEditor, useEditorState, type FieldProps } from './context';
import { FieldView } from './FieldView';
import { listKeysOf } from './formerPath';
import { Rows } from './Rows';
import { newItem } from './specEdits';

function movedUp<Item>(items: Item[], index: number): Item[] {
  const moved = [...items];
  moved.splice(index - 1, 0, ...moved.splice(index, 1));
  return moved;
}

export function ListItems({
  element,
  ...props
}: FieldProps & { element: Field }) {
  const { field, path, label, locked, required, rowActions } = props;
  const t = useT();
  const editor = useEditor();
  function items(): JsonValue[] {
    const value = editor.read(path);
    return Array.isArray(value) ? value : [];
  }
  const count = useEditorState(() => items().length);

  // An item keeps its folds and half-typed text when the ones before it go.
  const [ids, setIds] = useState<number[]>([]);
  if (ids.length < count) {
    const first = Math.max(0, ...ids) + 1;
    const added = Array.from(
      { length: count - ids.length },
      (_, i) => first + i,
    );
    setIds([...ids, ...added]);
  }

  function remove(index: number) {
    setIds(ids.filter((_, i) => i !== index));
    const rest = items().filter((_, i) => i !== index);
    // Unsetting a list that has a default would bring the default's items back.
    const stays =
      rest.length > 0 || required || rowActions || field.schema.default;
    editor.write(path, stays ? rest : undefined);
  }

  function moveUp(index: number) {
    setIds(movedUp(ids, index));
    editor.write(path, movedUp(items(), index));
  }

  return (
    <Rows
      {...props}
      onAdd={() => editor.write(path, [...items(), newItem(element)])}
    >
      {refocus =>
        ids.slice(0, count).map((id, index) => {
          const name = `${label} ${index + 1}`;
          return (
            <FieldView
              key={id}
              field={element}
              path={[...path, index]}
              label={name}
              required={false}
              locked={locked}
              listKeys={listKeysOf(field.schema)}
              rowActions={
                <>
                  {count > 1 && (
                    <IconAction
                      label={t('form.field.moveUp', { label: name })}
                      disabled={index === 0}
                      onClick={() => moveUp(index)}
                    >
                      <ArrowUpwardIcon fontSize="small" />
                    </IconAction>
                  )}
                  <IconAction
                    label={t('form.field.remove', { label: name })}
                    onClick={() => {
                      remove(index);
                      refocus();
                    }}
                  >
                    <CloseIcon fontSize="small" />
                  </IconAction>
                </>
              }
            />
          );
        })
      }
    </Rows>
  );
}
