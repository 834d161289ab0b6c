import Stack from '@mui/material/Stack';
import type { ResourceView } from '../api/resourceView';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { Notice } from '../ui/Notice';
import { ErrorNotice } from '../ui/states';
import { EndPullRequest } from './EndPullRequest';
import { PullRequestNotice } from './PullRequestNotice';

/** All that a reader should know before trusting the rest. */
export function ResourceNotices({ summary, detail, refusal }: ResourceView) {
  const t = useT();
  if (!summary) return null;
  return (
    <Stack gap={1.5} mb={2} sx={{ '&:empty': { display: 'none' } }}>
      {summary.pullRequest && (
        <PullRequestNotice
          key={summary.pullRequest.url}
          {...summary.pullRequest}
        >
          {detail?.allowed.withdraw && (
            <EndPullRequest
              resource={summary}
              pullRequest={summary.pullRequest}
            />
          )}
        </PullRequestNotice>
      )}
      {summary.stale && (
        <Notice severity="warning">{t('resources.staleHint')}</Notice>
      )}
      {summary.incomplete && (
        <Notice severity="warning">{t('resources.incompleteHint')}</Notice>
      )}
      {summary.invalidExpiry && (
        <Notice severity="warning">
          {t('resources.invalidExpiry', { text: summary.invalidExpiry })}
        </Notice>
      )}
      {refusal?.status === 403 && (
        <Notice severity="info">
          {t('resources.page.restricted', { owner: shortRef(summary.owner) })}
        </Notice>
      )}
      {refusal?.status === 503 && !summary.stale && (
        <ErrorNotice error={refusal} />
      )}
    </Stack>
  );
}
