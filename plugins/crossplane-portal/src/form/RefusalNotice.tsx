import type { FieldError } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useEffect, useState } from 'react';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Notice } from '../ui/Notice';
import { ErrorNotice } from '../ui/states';
import type { Form } from './formState';
import { isConflict } from './useSubmission';

/** What went wrong, where it is not about one field. */
export function RefusalNotice(props: {
  form: Form;
  error: Error;
  unplaced: FieldError[];
  onRebase?(): void;
}) {
  const { form, error, unplaced, onRebase } = props;
  const t = useT();
  const errorText = useErrorText();
  // Any change may have mended a refusal that names no field.
  const [outdated, setOutdated] = useState<Error>();
  useEffect(() => form.onChange(() => setOutdated(error)), [form, error]);
  let notice = <ErrorNotice error={error} />;
  if (onRebase && isConflict(error)) {
    notice = (
      <Notice severity="warning" title={t('form.notice.conflict')}>
        <div>{errorText(error)}</div>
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
      </Notice>
    );
  } else if (unplaced.length > 0) {
    notice = (
      <Notice
        severity={outdated === error ? 'info' : 'error'}
        title={t(
          outdated === error
            ? 'form.notice.refusedEarlier'
            : 'form.notice.refused',
        )}
      >
        {unplaced.map((one, index) => (
          <div key={index}>{errorText(one)}</div>
        ))}
      </Notice>
    );
  }
  return (
    <Box data-invalid tabIndex={-1} sx={{ overflowWrap: 'anywhere' }}>
      {notice}
    </Box>
  );
}
