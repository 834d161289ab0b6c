import { useState, type SyntheticEvent } from 'react';
import { useT } from '../translation';
import { isExpiry, useFormValue, type Form } from './formState';
import { TextInput } from './inputs';
import { LabelledInput } from './LabelledInput';

export function ExpiryField({ form, error }: { form: Form; error?: string }) {
  const t = useT();
  const expiresAt = useFormValue(form, 'expiresAt');
  // A date input would show nothing of what a link or pasted YAML got wrong.
  const [asText, setAsText] = useState(false);
  if (!asText && expiresAt && !isExpiry(expiresAt)) setAsText(true);

  // No change event tells of a date that is partly typed.
  function noteUnfinished({ target }: SyntheticEvent) {
    const { badInput } = (target as HTMLInputElement).validity;
    if (badInput !== form.get().expiryUnfinished)
      form.set({ expiryUnfinished: badInput });
  }

  return (
    <LabelledInput
      label={t('form.expiresAt')}
      help={t('form.expiresAtHelp')}
      error={error}
    >
      {input => (
        <TextInput
          input={input}
          type={asText ? 'text' : 'date'}
          value={asText ? expiresAt : expiresAt.slice(0, 10)}
          inputProps={{ max: '9999-12-31' }}
          onChange={event => {
            form.change({ expiresAt: event.target.value });
            noteUnfinished(event);
          }}
          onKeyUp={noteUnfinished}
          onBlur={noteUnfinished}
          sx={{ maxWidth: 220, colorScheme: theme => theme.palette.mode }}
        />
      )}
    </LabelledInput>
  );
}
