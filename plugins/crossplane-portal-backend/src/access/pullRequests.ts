/*
 * Who may do what with a pull request. It shows the spec, so it is for those who
 * may read the resource, although anyone may know that there is one.
 */
import type {
  PullRequest,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from './Access';
import type { PermissionTarget } from './permissionRules';

export function withVisiblePullRequest(
  access: Pick<Access, 'can'>,
  summary: ResourceSummary,
  target: PermissionTarget,
): ResourceSummary {
  if (!summary.pullRequest || access.can('read', target)) return summary;
  const { action, state } = summary.pullRequest;
  return { ...summary, pullRequest: { url: '', action, state } };
}

/** Not the requester alone, since their request holds up every other change to the team's resource. */
export function mayWithdraw(
  access: Pick<Access, 'can'>,
  { action, shared }: Pick<PullRequest, 'action' | 'shared'>,
  target: PermissionTarget,
): boolean {
  return (
    access.can('read', target) &&
    access.can(action, target) &&
    (!shared || access.can('rollout', target))
  );
}
