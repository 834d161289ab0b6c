import Typography from '@mui/material/Typography';
import { usePortalClient } from '../api/hooks';
import { PreviewSummary } from '../preview/PreviewSummary';
import { usePreview } from '../preview/usePreview';
import { changesNothing, policiesOf } from '../preview/verdict';
import { useT } from '../translation';
import { ChangeDialog, type DialogProps } from './ChangeDialog';

/** Shows what was held back by the pause. If that is surely nothing, there is nothing to ask, and it resumes. */
export function ResumeDialog(props: DialogProps) {
  const { resource } = props;
  const { name, uid } = resource;
  const t = useT();
  const client = usePortalClient();
  const call = { params: resource, body: { uid, paused: false } };
  const previewing = usePreview({
    name,
    values: uid,
    dryRun: signal => client.dryRunPaused({ ...call, signal }),
  });

  return (
    <ChangeDialog
      {...props}
      title={t('preview.resume', { name })}
      confirm={t('lifecycle.resume')}
      destructive={previewing.destructive}
      send={
        previewing.hold
          ? undefined
          : (_, reason) =>
              client.setPaused({ ...call, body: { ...call.body, reason } })
      }
      policies={policiesOf(previewing.answer)}
      takesReason={previewing.answer.type === 'arrived'}
      lastCheck={previewing.confirm}
      unasked={changesNothing(previewing.answer)}
    >
      <Typography variant="body2" color="text.secondary">
        {t('preview.resumeHint')}
      </Typography>
      <PreviewSummary previewing={previewing} />
    </ChangeDialog>
  );
}
