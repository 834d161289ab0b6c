import { MAX_REMARK_LENGTH } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { useT } from '../translation';

/** What a call sends of a remark. */
export const remarkOf = (text = '') => text.trim() || undefined;

/** A change's reason, or with another label the comment on a decision. */
export function RemarkField(props: {
  label?: string;
  value: string;
  onChange(text: string): void;
  /** Shows only a button until that is pressed. */
  folded?: boolean;
}) {
  const { label, value, onChange, folded } = props;
  const t = useT();
  const [opened, setOpened] = useState(false);
  if (folded && !opened && !value)
    return (
      <Button
        size="small"
        sx={{ alignSelf: 'flex-start' }}
        onClick={() => setOpened(true)}
      >
        {t('changes.reason.add')}
      </Button>
    );
  return (
    <TextField
      fullWidth
      multiline
      size="small"
      // eslint-disable-next-line jsx-a11y/no-autofocus -- it takes the place of the button that had the focus
      autoFocus={opened}
      maxRows={6}
      label={label ?? t('changes.reason.label')}
      helperText={t('changes.reason.help')}
      value={value}
      inputProps={{ maxLength: MAX_REMARK_LENGTH }}
      onChange={event => onChange(event.target.value)}
    />
  );
}
