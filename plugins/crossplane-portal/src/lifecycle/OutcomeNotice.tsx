import type {
  PullRequest,
  ResourceDetail,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import CircularProgress from '@mui/material/CircularProgress';
import Stack from '@mui/material/Stack';
import { useEffect, useState } from 'react';
import { PullRequestNotice } from '../status/PullRequestNotice';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Notice } from '../ui/Notice';

/** "Done" is true only of the moment, so it goes by itself. */
const DONE_MS = 10_000;

/** What is becoming of a change, beyond what the resource itself will show. */
export interface ChangeOutcome {
  /** What is being sent. */
  sending?: string;
  error?: Error;
  retry?(): void;
  /** Whether the resource has become what the failed change was to make it, by whatever means. */
  isMoot?(resource: ResourceDetail): boolean;
  done?: string;
  pullRequest?: PullRequest;
  warnings?: string[];
}

export function OutcomeNotice(props: {
  outcome: ChangeOutcome;
  resource: ResourceSummary;
  detail?: ResourceDetail;
  onChange(outcome?: ChangeOutcome): void;
}) {
  const { outcome, detail, onChange } = props;
  const { sending, error, retry, done, pullRequest, warnings = [] } = outcome;
  const errorText = useErrorText();
  // The reply stands in only until the resource is next heard of, which alone says what became of the pull request.
  const [atReply] = useState(props.resource);
  const isNews =
    atReply === props.resource && pullRequest?.url !== atReply.pullRequest?.url;
  const isMoot = !!detail && !!outcome.isMoot?.(detail);
  useEffect(() => {
    if (isMoot) onChange();
    const timer =
      outcome.done &&
      setTimeout(() => onChange({ ...outcome, done: undefined }), DONE_MS);
    return () => clearTimeout(timer);
  }, [outcome, isMoot, onChange]);
  const onClose = () => onChange();

  return (
    <Stack gap={1.5} mb={2} sx={{ '&:empty': { display: 'none' } }}>
      {sending && (
        <Notice
          role="status"
          severity="info"
          icon={<CircularProgress size={20} aria-hidden />}
        >
          {sending}
        </Notice>
      )}
      {error && (
        <Notice severity="error" onClose={onClose}>
          {errorText(error)}
          {retry && <RetryButton onRetry={retry} />}
        </Notice>
      )}
      {done && <Notice onClose={onClose}>{done}</Notice>}
      {pullRequest && isNews && <PullRequestNotice {...pullRequest} />}
      {warnings.map(warning => (
        <Notice key={warning} severity="warning" onClose={onClose}>
          {warning}
        </Notice>
      ))}
    </Stack>
  );
}

function RetryButton({ onRetry }: { onRetry(): void }) {
  const t = useT();
  return (
    <Button
      size="small"
      variant="outlined"
      color="inherit"
      sx={{ display: 'flex', mt: 1 }}
      onClick={() => onRetry()}
    >
      {t('shell.retry')}
    </Button>
  );
}
