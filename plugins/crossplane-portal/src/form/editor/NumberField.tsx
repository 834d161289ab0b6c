import {
  unitOf,
  type Field,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import { useState } from 'react';
import { TextInput } from '../inputs';
import { useT } from '../../translation';
import { useDefault, useEditor, useValue, type FieldProps } from './context';
import { valueAsLine, FieldFrame } from './FieldFrame';
import { clearedValue } from './specEdits';

function syntaxOf({ kind, schema }: Field): RegExp {
  if (kind === 'intOrString') return /^(0|-?[1-9]\d*)$/;
  return schema.type === 'integer'
    ? /^[-+]?\d+$/
    : /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
}

/** Text that is not exactly a number stays text, for the validator to point out. */
function read(field: Field, text: string): number | string {
  const exact =
    syntaxOf(field).test(text.trim()) &&
    Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER;
  return exact ? Number(text) : text;
}

/** Not `type="number"`, which drops or reinterprets what it cannot read. */
export function NumberField(props: FieldProps) {
  const { field, path, rowActions } = props;
  const t = useT();
  const editor = useEditor();
  const value = useValue(props);
  const fallback = useDefault(path);
  // "1.0" on its way to "1.05" must not be rewritten as "1".
  const [typed, setTyped] = useState('');
  const stored = value === null ? '' : valueAsLine(value);
  const text = read(field, typed) === value ? typed : stored;
  const { minimum, maximum } = field.schema;
  const range =
    minimum !== undefined &&
    maximum !== undefined &&
    t('form.field.range', { min: `${minimum}`, max: `${maximum}` });
  const aside = [range, unitOf(field.schema)].filter(Boolean).join(' ');

  function change(next: string) {
    setTyped(next);
    editor.write(
      path,
      next === '' ? clearedValue(path, !!rowActions) : read(field, next),
    );
  }

  const asText = field.kind === 'intOrString' && typeof value === 'number';
  return (
    <FieldFrame
      {...props}
      more={
        asText
          ? [
              {
                label: t('form.field.asText'),
                run: () => editor.write(path, stored),
              },
            ]
          : []
      }
    >
      {input => (
        <TextInput
          input={input}
          value={text}
          inputProps={
            aside
              ? {
                  'aria-describedby': `${input['aria-describedby']} ${input.id}-aside`,
                }
              : undefined
          }
          placeholder={
            fallback === undefined
              ? undefined
              : t('form.field.default', { value: valueAsLine(fallback) })
          }
          onChange={event => change(event.target.value)}
          endAdornment={
            aside && (
              <Typography
                id={`${input.id}-aside`}
                variant="caption"
                color="textSecondary"
                noWrap
                flexShrink={0}
              >
                {aside}
              </Typography>
            )
          }
        />
      )}
    </FieldFrame>
  );
}
