/*
 * Stores what one sighting adds to the history, together with the settings that the
 * next is compared with. Every replica has the same sightings, and the first to store one wins.
 */
import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import { isNamespaceGone } from '../../access/history';
import { outdateOthers } from '../../changes/history/outdateOthers';
import type { Cluster } from '../../index/Cluster';
import { writeTimesIn } from '../../model/history/fieldManagers';
import {
  entryAbout,
  movedTo,
  newChange,
  type ChangeRecord,
} from '../../model/history/records';
import { isLater, type Findings } from '../../model/history/sightings';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import type { SeenResource } from '../../store/activity/SeenSettings';
import type { QueuedSighting } from './Sightings';

/** No replica lags this far behind another. */
const LAG_MS = 600_000;

/** A version that has gone back and stays there is that of a cluster restored from a backup. */
export function isNews(sighting: QueuedSighting, seen?: SeenResource): boolean {
  if (!seen) return true;
  if (seen.deleted) return false;
  return (
    !sighting.settings ||
    isLater(sighting.version, seen.version) ||
    (sighting.mark !== seen.mark && sighting.at > seen.at + LAG_MS)
  );
}

export function seenOf(
  cluster: Pick<Cluster, 'name' | 'owners'>,
  sighting: QueuedSighting,
  before?: SeenResource,
): SeenResource {
  const { address, uid, version, mark, kind, at, settings } = sighting;
  return {
    cluster: cluster.name,
    uid,
    resource: resourceKey(address),
    version,
    mark,
    kind,
    isNested: sighting.isNested,
    at,
    deleted: !settings,
    settings: settings ?? {},
    writeTimes: writeTimesIn(sighting.managedFields),
    owners: isNamespaceGone(cluster, address.namespace)
      ? (before?.owners ?? [])
      : cluster.owners.of(address.namespace),
  };
}

export async function storeFindings(
  activity: ActivityStore,
  sighting: QueuedSighting,
  { owners }: SeenResource,
  { arrived, byOthers }: Findings,
): Promise<void> {
  const { address, uid, at, isListed, isNested } = sighting;
  const made: (ChangeRecord | undefined)[] = [];
  for (const { id, diff } of arrived) {
    let wasProposed = false;
    const record = await activity.amend(id, now => {
      wasProposed = now.state === 'proposed';
      return {
        ...(wasProposed ? movedTo(now, 'applied') : now),
        uid,
        diff: diff ?? now.diff,
        unseen: false,
      };
    });
    if (wasProposed) made.push(record);
  }
  const others = byOthers
    .filter(({ action }) => !isNested || !['create', 'delete'].includes(action))
    .map(({ action, manager, diff }) =>
      newChange(entryAbout({ ...sighting, ...address, owners }, at), {
        action,
        diff,
        state: 'applied',
        origin: 'cluster',
        requestedBy: manager,
        foundLater: isListed || undefined,
      }),
    );
  await activity.add(...others);
  for (const record of [...made, ...others])
    if (record) await outdateOthers(activity, record);
}
