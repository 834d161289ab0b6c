import type {
  PortalClient,
  Rollout,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import { useState } from 'react';
import { useT } from '../translation';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { useJobCall, type JobAddress } from './hooks';

type Call = (client: PortalClient) => Promise<Rollout>;

/** What the caller may do with a rollout. `direct` carries the calls that need no dialog, so that the page can show their errors. */
export function RolloutActions(props: {
  job: JobAddress;
  rollout: Rollout;
  direct: ReturnType<typeof useJobCall>;
}) {
  const { job: params, rollout, direct } = props;
  const { allowed, counts } = rollout;
  const t = useT();
  const asked = useJobCall(params.cluster);
  const [dialog, setDialog] = useState<'resume' | 'cancel'>();
  const [skipFailed, setSkipFailed] = useState(false);

  function close() {
    setDialog(undefined);
    setSkipFailed(false);
    asked.reset();
  }
  const asking = (call: Call) => ({
    call: asked,
    onConfirm: () => asked.mutate(call, { onSuccess: close }),
    onClose: close,
  });
  const buttons = [
    allowed.pause && {
      label: t('fleet.rollout.pause'),
      run: () =>
        direct.mutate(client => client.pauseRollout({ params, body: {} })),
    },
    allowed.resume && {
      label: t('fleet.rollout.resume.open'),
      run: () => setDialog('resume'),
    },
    allowed.rollback && {
      label: t('fleet.rollback.preview'),
      run: () =>
        direct.mutate(client =>
          client.startImpact({
            params: { cluster: params.cluster },
            body: { rollback: params.id },
          }),
        ),
    },
    allowed.cancel && {
      label: t('fleet.rollout.cancel.open'),
      run: () => setDialog('cancel'),
    },
  ].filter(button => button !== false);

  return (
    <>
      {buttons.map(({ label, run }) => (
        <Button
          key={label}
          variant="outlined"
          disabled={direct.isPending}
          onClick={run}
        >
          {label}
        </Button>
      ))}
      {dialog === 'resume' && (
        <FormDialog
          title={t('fleet.rollout.resume.title')}
          confirm={t('fleet.rollout.resume.title')}
          {...asking(client =>
            client.resumeRollout({ params, body: { skipFailed } }),
          )}
        >
          <Note>{t('fleet.rollout.resume.hint')}</Note>
          {!!counts.failed && (
            <FormControlLabel
              label={t('fleet.rollout.resume.skip')}
              checked={skipFailed}
              control={<Checkbox color="primary" />}
              onChange={(_, checked) => setSkipFailed(checked)}
            />
          )}
        </FormDialog>
      )}
      {dialog === 'cancel' && (
        <FormDialog
          title={t('fleet.rollout.cancel.title')}
          confirm={t('fleet.rollout.cancel.confirm')}
          {...asking(client => client.cancelRollout({ params, body: {} }))}
        >
          <Note>{t('fleet.rollout.cancel.hint')}</Note>
        </FormDialog>
      )}
    </>
  );
}
