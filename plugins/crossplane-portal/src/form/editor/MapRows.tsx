import {
  isJsonObject,
  isSensitive,
  sameValue,
  type Field,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import CloseIcon from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import { useId, useState } from 'react';
import { IconAction } from '../IconAction';
import { TextInput } from '../inputs';
import { LabelledInput } from '../LabelledInput';
import { useT } from '../../translation';
import {
  useEditor,
  useEditorState,
  useUnreadable,
  type FieldProps,
} from './context';
import { FieldView } from './FieldView';
import { Rows } from './Rows';
import { blankValue } from './specEdits';

/** A row is parked, outside the spec, while its key is empty or another row's. */
interface Row {
  id: number;
  key: string;
  /** The key as it is being typed, with the spaces around it that are not stored. */
  typed?: string;
  parked: boolean;
}

const nextId = (rows: Row[]) => Math.max(0, ...rows.map(row => row.id)) + 1;

export function MapRows({
  element,
  ...props
}: FieldProps & { element: Field }) {
  const { field, path, required, rowActions } = props;
  const editor = useEditor();
  const mapId = useId();
  const [known, setRows] = useState<Row[]>([]);
  const keys: string[] = JSON.parse(
    useEditorState(() => {
      const value = editor.read(path);
      return JSON.stringify(Object.keys(isJsonObject(value) ? value : {}));
    }),
  );

  // The value may also change from outside, as when the map is reset.
  const rows = known.filter(row => row.parked || keys.includes(row.key));
  for (const key of keys) {
    if (rows.some(row => !row.parked && row.key === key)) continue;
    rows.push({ id: nextId(rows), key, parked: false });
  }

  const pathOf = (row: Row): ValuePath =>
    row.parked ? ['parked', `${mapId}${row.id}`] : [...path, row.key];

  function commit(next: Row[]) {
    const taken = new Set(next.filter(r => !r.parked).map(row => row.key));
    const entries: [string, JsonValue][] = [];
    const settled = next.map(row => {
      const before = rows.find(({ id }) => id === row.id);
      const held = before && editor.read(pathOf(before));
      const value = held === undefined ? blankValue(element) : held;
      const parked = row.parked && (row.key === '' || taken.has(row.key));
      if (parked) editor.write(pathOf(row), value);
      else entries.push([row.key, value]);
      taken.add(row.key);
      return { ...row, parked };
    });
    setRows(settled);
    if (entries.length === 0 && keys.length === 0) return;
    const stays =
      entries.length > 0 || required || rowActions || field.schema.default;
    editor.write(path, stays ? Object.fromEntries(entries) : undefined);
  }

  return (
    <Rows
      {...props}
      onAdd={() =>
        commit([...rows, { id: nextId(rows), key: '', parked: true }])
      }
    >
      {refocus =>
        rows.map((row, index) => (
          <MapRow
            key={row.id}
            map={props}
            element={element}
            row={row}
            name={`${props.label} ${index + 1}`}
            path={pathOf(row)}
            onRename={typed =>
              commit(
                rows.map(r =>
                  r === row
                    ? { id: r.id, key: typed.trim(), typed, parked: true }
                    : r,
                ),
              )
            }
            onRemove={() => {
              commit(rows.filter(other => other !== row));
              refocus();
            }}
          />
        ))
      }
    </Rows>
  );
}

function MapRow(props: {
  map: FieldProps;
  element: Field;
  row: Row;
  name: string;
  path: ValuePath;
  onRename(key: string): void;
  onRemove(): void;
}) {
  const { map, element, row, name, path } = props;
  const t = useT();
  const editor = useEditor();
  const attempted = useEditorState(state => state.attempted);
  const filled = useEditorState(
    () => row.parked && !sameValue(editor.read(path), blankValue(element)),
  );
  // A row that was added and left blank holds nothing, so it holds nothing up.
  const repeated = row.parked && row.key !== '';
  useUnreadable(map.path, repeated || filled);
  const missing = filled && attempted ? t('form.field.keyMissing') : undefined;
  const nested = ['object', 'map', 'array'].includes(element.kind);

  return (
    <Box
      sx={{
        display: 'grid',
        gap: nested ? 1 : 0,
        gridTemplateColumns: { sm: nested ? '1fr' : '2fr 3fr' },
      }}
    >
      <LabelledInput
        hideLabel
        label={t('form.field.keyOf', { label: name })}
        error={repeated ? t('form.field.keyRepeated') : missing}
        disabled={map.locked}
        actions={
          !nested && (
            <Box aria-hidden sx={{ m: 'auto', pt: 0.5 }}>
              =
            </Box>
          )
        }
      >
        {input => (
          <TextInput
            input={input}
            value={row.typed ?? row.key}
            placeholder={t('form.field.key')}
            onChange={event => props.onRename(event.target.value)}
            onBlur={() =>
              row.typed && row.typed !== row.key && props.onRename(row.key)
            }
          />
        )}
      </LabelledInput>
      <FieldView
        field={
          isSensitive(row.key, element.schema)
            ? { ...element, sensitive: true }
            : element
        }
        path={path}
        label={t('form.field.rowValue', { label: name })}
        required={false}
        locked={map.locked}
        rowActions={
          <IconAction
            label={t('form.field.remove', { label: name })}
            onClick={props.onRemove}
          >
            <CloseIcon fontSize="small" />
          </IconAction>
        }
      />
    </Box>
  );
}
