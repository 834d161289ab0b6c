import { REDACTED } from '@crossplane-portal/plugin-crossplane-portal-common';
import VisibilityIcon from '@mui/icons-material/VisibilityOutlined';
import VisibilityOffIcon from '@mui/icons-material/VisibilityOffOutlined';
import { useState, type ClipboardEvent } from 'react';
import { IconAction } from '../IconAction';
import { TextInput } from '../inputs';
import { useT } from '../../translation';
import { useDefault, useEditor, useValue, type FieldProps } from './context';
import { valueAsLine, FieldFrame } from './FieldFrame';
import { clearedValue, isListItem } from './specEdits';

export function StringField(props: FieldProps & { masked: boolean }) {
  const { field, path, label, rowActions, masked } = props;
  const t = useT();
  const editor = useEditor();
  const value = useValue(props);
  const fallback = useDefault(path);
  const [revealed, setRevealed] = useState(false);
  const [grown, setGrown] = useState(false);

  const kept = value === REDACTED && editor.editing;
  const text = kept || value === null ? '' : valueAsLine(value);
  const [startedLong] = useState(/[\r\n]/.test(valueAsLine(value ?? fallback)));
  const multiline =
    grown || startedLong || field.widget === 'textarea' || text.includes('\n');
  const hidden = masked && !revealed;

  function change(next: string) {
    if (next !== '') editor.write(path, next);
    else if (editor.original(path) === REDACTED) editor.write(path, REDACTED);
    else editor.write(path, clearedValue(path, !!rowActions));
  }

  // A one-line input would silently turn the line breaks of a certificate into spaces.
  function paste(event: ClipboardEvent) {
    const pasted = event.clipboardData.getData('text').replace(/\r\n?/g, '\n');
    if (multiline || !pasted.trim().includes('\n')) return;
    const { selectionStart, selectionEnd } = event.target as HTMLInputElement;
    event.preventDefault();
    setGrown(true);
    change(
      text.slice(0, selectionStart ?? 0) +
        pasted +
        text.slice(selectionEnd ?? 0),
    );
  }

  function placeholder() {
    if (kept) return t('form.field.kept');
    if (value === null) return 'null';
    if (value === '' && isListItem(path)) return t('form.field.isEmpty');
    if (fallback !== undefined) {
      return t('form.field.default', {
        value: masked ? '••••••' : valueAsLine(fallback) || '""',
      });
    }
    const { example } = field.schema;
    return example === undefined
      ? undefined
      : t('form.field.example', { value: valueAsLine(example) });
  }

  return (
    <FieldFrame
      {...props}
      more={
        multiline || rowActions
          ? []
          : [{ label: t('form.field.multiline'), run: () => setGrown(true) }]
      }
    >
      {input => (
        <TextInput
          input={input}
          value={text}
          placeholder={placeholder()}
          onChange={event => change(event.target.value)}
          onPaste={paste}
          {...(multiline
            ? { multiline, minRows: 3, maxRows: 16, autoFocus: grown }
            : { type: hidden ? 'password' : 'text' })}
          {...(masked && { autoComplete: 'new-password' })}
          sx={
            hidden && multiline
              ? { '& textarea': { WebkitTextSecurity: 'disc' } }
              : undefined
          }
          endAdornment={
            masked && (
              <IconAction
                edge="end"
                label={t(revealed ? 'form.field.hide' : 'form.field.show', {
                  label,
                })}
                onClick={() => setRevealed(!revealed)}
              >
                {revealed ? (
                  <VisibilityOffIcon fontSize="small" />
                ) : (
                  <VisibilityIcon fontSize="small" />
                )}
              </IconAction>
            )
          }
        />
      )}
    </FieldFrame>
  );
}
