import type { Cluster } from '../../index/Cluster';
import {
  entryAbout,
  newChange,
  type ChangeRecord,
} from '../../model/history/records';
import { diffOf, settingsOf } from '../../model/history/settings';
import { placementOf } from '../../model/placement';
import type { PullRequestRecord } from '../../store/pullRequestRecord';

/**
 * The change for a pull request that a release without a history opened, which kept the names
 * of an edit's fields and not their values. Undefined until the cluster has been read.
 */
export function carriedOver(
  { definitions, owners }: Pick<Cluster, 'definitions' | 'owners'>,
  request: PullRequestRecord,
): ChangeRecord | undefined {
  const { address, action, url, uid, manifest, repository, number } = request;
  const xrd = definitions.xrd(address.offering);
  const placement = xrd && placementOf(xrd, address.namespace);
  if (!placement || !owners.known) return undefined;
  const entry = entryAbout(
    {
      ...address,
      uid,
      kind: placement.type.kind,
      offeringTitle: xrd.summary.title,
      owners: owners.of(address.namespace),
    },
    Date.parse(request.createdAt),
  );
  return newChange(entry, {
    action: action === 'update' ? 'edit' : action,
    state: 'proposed',
    origin: 'portal',
    requestedBy: request.requester,
    requestId: request.requestId,
    diff: manifest
      ? diffOf(settingsOf(placement, {}), settingsOf(placement, manifest))
      : (request.awaited?.paths ?? []).map(path => ({ path, unknown: true })),
    // The follower's next round gives it the state that it has by now.
    pullRequest: { url, action, state: 'open' },
    hosted: { repository, number },
    unseen: true,
  });
}
