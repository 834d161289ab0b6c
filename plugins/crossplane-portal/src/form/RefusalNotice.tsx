import type { FieldError } from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { ErrorNotice } from '../ui/states';
import { useT } from '../translation';
import { isConflict } from './useSubmission';

/** What went wrong, where it is not about one field. */
export function RefusalNotice(props: {
  error: Error;
  unplaced: FieldError[];
  onRebase?(): void;
}) {
  const { error, unplaced, onRebase } = props;
  const t = useT();
  let notice = <ErrorNotice error={error} />;
  if (onRebase && isConflict(error)) {
    notice = (
      <Alert severity="warning">
        <AlertTitle>{t('form.notice.conflict')}</AlertTitle>
        <div>{error.message}</div>
        <div>{t('form.notice.conflictHelp')}</div>
        <Button
          size="small"
          variant="outlined"
          color="inherit"
          sx={{ mt: 1 }}
          onClick={onRebase}
        >
          {t('form.notice.rebase')}
        </Button>
      </Alert>
    );
  } else if (unplaced.length > 0) {
    notice = (
      <Alert severity="error">
        <AlertTitle>{t('form.notice.refused')}</AlertTitle>
        {unplaced.map(({ message }, index) => (
          <div key={index}>{message}</div>
        ))}
      </Alert>
    );
  }
  return (
    <Box data-invalid tabIndex={-1} sx={{ overflowWrap: 'anywhere' }}>
      {notice}
    </Box>
  );
}
