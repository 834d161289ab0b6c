import type { JsonValue } from '@crossplane-portal/plugin-crossplane-portal-common';
import AddIcon from '@mui/icons-material/Add';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { useRef, type ReactNode } from 'react';
import { focusWithin } from '../focus';
import { Help } from '../LabelledInput';
import { useT } from '../../translation';
import { useDefault, useEditor, type FieldProps } from './context';
import { valueAsLine } from './FieldFrame';

const isFilled = (value: JsonValue | undefined) =>
  !!value && Object.keys(value).length > 0;

/** The rows of a list or map, with its default and the button that adds one. */
export function Rows(
  props: FieldProps & {
    onAdd(): void;
    /** Given a function that keeps the focus nearby when a row goes. */
    children(refocus: () => void): ReactNode;
  },
) {
  const { path, label, locked } = props;
  const t = useT();
  const editor = useEditor();
  const fallback = useDefault(path);
  const rows = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const offersDefault = isFilled(fallback);

  function add() {
    if (offersDefault) editor.write(path, fallback);
    else props.onAdd();
    requestAnimationFrame(() => {
      if (document.activeElement === button.current) {
        focusWithin(rows.current?.lastElementChild);
      }
    });
  }

  return (
    <Stack gap={1} alignItems="flex-start">
      {offersDefault && (
        <Help
          text={t('form.field.default', { value: valueAsLine(fallback) })}
        />
      )}
      <Stack
        ref={rows}
        gap={1}
        alignSelf="stretch"
        sx={{ '&:empty': { display: 'none' } }}
      >
        {props.children(() => button.current?.focus())}
      </Stack>
      {!locked && (
        <Button
          ref={button}
          size="small"
          startIcon={offersDefault ? undefined : <AddIcon />}
          sx={{ textTransform: 'none' }}
          onClick={add}
        >
          {t(offersDefault ? 'form.field.changeDefault' : 'form.field.add', {
            label,
          })}
        </Button>
      )}
    </Stack>
  );
}
