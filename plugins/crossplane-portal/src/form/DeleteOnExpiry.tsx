import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import { useId } from 'react';
import { useT } from '../translation';
import { timeText } from '../ui/timeText';
import { useFormValue, type Form } from './formState';
import { Help } from './LabelledInput';

export function DeleteOnExpiry(props: { form: Form; mayDelete: boolean }) {
  const { form, mayDelete } = props;
  const t = useT();
  const helpId = useId();
  const expiresAt = useFormValue(form, 'expiresAt');
  const checked = !!useFormValue(form, 'onExpiry');
  return (
    <div>
      <FormControlLabel
        label={t('form.onExpiry')}
        disabled={!checked && !(mayDelete && expiresAt)}
        slotProps={{ typography: { variant: 'body2', fontWeight: 600 } }}
        control={
          <Checkbox
            size="small"
            color="primary"
            checked={checked}
            inputProps={{ 'aria-describedby': helpId }}
            onChange={() => form.change({ onExpiry: checked ? '' : 'delete' })}
            sx={{ py: 0.5 }}
          />
        }
      />
      <div id={helpId}>
        <Help
          text={
            checked && expiresAt
              ? t('form.onExpiryOn', { time: timeText(expiresAt) })
              : t('form.onExpiryOff')
          }
        />
      </div>
    </div>
  );
}
