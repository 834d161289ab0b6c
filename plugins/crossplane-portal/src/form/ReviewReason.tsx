import Paper from '@mui/material/Paper';
import { RemarkField } from '../ui/RemarkField';
import { useFormValue, type Form } from './formState';

/** The reason is part of the draft, so that going back to the form keeps it. */
export function ReviewReason({ form }: { form: Form }) {
  return (
    <Paper variant="outlined" sx={{ p: 2.5, pb: 1.5, borderRadius: 2 }}>
      <RemarkField
        value={useFormValue(form, 'reason') ?? ''}
        onChange={reason => form.change({ reason })}
      />
    </Paper>
  );
}
