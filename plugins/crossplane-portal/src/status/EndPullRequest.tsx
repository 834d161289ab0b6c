import type {
  PullRequest,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Dialog from '@mui/material/Dialog';
import DialogActions from '@mui/material/DialogActions';
import DialogContent from '@mui/material/DialogContent';
import DialogTitle from '@mui/material/DialogTitle';
import Stack from '@mui/material/Stack';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { useLiveUpdates } from '../api/live/hooks';
import { queryKeys } from '../api/queryKeys';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Notice } from '../ui/Notice';

/** Withdraws a pull request that is open, after asking, or dismisses one that has ended. */
export function EndPullRequest(props: {
  resource: ResourceSummary;
  pullRequest: PullRequest;
}) {
  const { resource, pullRequest } = props;
  const t = useT();
  const errorText = useErrorText();
  const client = usePortalClient();
  const live = useLiveUpdates();
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const end = useMutation({
    mutationFn: (call: 'withdrawPullRequest' | 'dismissPullRequest') =>
      client[call]({ params: resource, body: { url: pullRequest.url } }),
    onSuccess: close,
    onSettled: () => live.refresh(queryKeys.resource(resource)),
  });
  const isOpen = pullRequest.state === 'open';
  const failure = end.error && (
    <Notice severity="error">{errorText(end.error)}</Notice>
  );

  return (
    <>
      <Button
        size="small"
        variant="outlined"
        color="inherit"
        disabled={end.isPending}
        onClick={() =>
          isOpen ? setAsking(true) : end.mutate('dismissPullRequest')
        }
      >
        {t(`resources.pullRequest.${isOpen ? 'withdraw' : 'dismiss'}`)}
      </Button>
      {!asking && failure}
      <Dialog
        open={asking}
        fullWidth
        onClose={end.isPending ? undefined : close}
        PaperProps={{ sx: { overflowWrap: 'anywhere' } }}
      >
        <DialogTitle>
          {t('resources.pullRequest.withdrawTitle', { name: resource.name })}
        </DialogTitle>
        <DialogContent>
          <Stack gap={2}>
            {t('resources.pullRequest.withdrawHint')}
            {failure}
          </Stack>
        </DialogContent>
        <DialogActions sx={{ px: 3, pb: 2 }}>
          <Button disabled={end.isPending} onClick={close}>
            {t('shell.cancel')}
          </Button>
          <Button
            variant="contained"
            disabled={end.isPending || !isOpen}
            onClick={() => end.mutate('withdrawPullRequest')}
          >
            {t('resources.pullRequest.withdraw')}
          </Button>
        </DialogActions>
      </Dialog>
    </>
  );
}
