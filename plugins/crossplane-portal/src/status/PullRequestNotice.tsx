import type { PullRequest } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { PullRequestBadge } from './badges';

/** A pull request with all that is known against it. `children` are what the reader can do about it. */
export function PullRequestNotice({
  children,
  ...pullRequest
}: PullRequest & { children?: ReactNode }) {
  const {
    action,
    conflict,
    nameTaken,
    problem,
    failedChecks,
    pushedByOthers,
    reverted,
    syncError,
  } = pullRequest;
  const t = useT();
  const findings = [
    nameTaken && t('resources.pullRequest.finding.nameTaken'),
    problem && t('resources.pullRequest.finding.problem', { reason: problem }),
    conflict && !nameTaken && t('resources.pullRequest.finding.conflict'),
    pushedByOthers && t('resources.pullRequest.finding.pushedByOthers'),
    failedChecks &&
      t('resources.pullRequest.finding.failedChecks', {
        names: failedChecks.join(', '),
      }),
    reverted && t('resources.pullRequest.finding.reverted'),
    syncError &&
      t('resources.pullRequest.finding.syncError', { reason: syncError }),
  ].filter(finding => typeof finding === 'string');
  return (
    <Notice severity={findings.length ? 'warning' : 'info'}>
      <Stack gap={1} alignItems="flex-start">
        <Stack direction="row" flexWrap="wrap" alignItems="center" gap={1}>
          <span>{t(`resources.pullRequest.${action}`)}</span>
          <PullRequestBadge {...pullRequest} />
        </Stack>
        {findings.map(finding => (
          <div key={finding}>{finding}</div>
        ))}
        {children}
      </Stack>
    </Notice>
  );
}
