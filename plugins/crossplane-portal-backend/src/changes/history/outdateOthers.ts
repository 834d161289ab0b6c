import {
  annotations,
  sameValue,
  valueAt,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { expiryIn } from '../../model/expiry';
import {
  isWaiting,
  movedTo,
  type ChangeRecord,
} from '../../model/history/records';
import {
  annotationPath,
  touches,
  withChanges,
} from '../../model/history/settings';
import { stringAt } from '../../model/kubeObject';
import type { ActivityStore } from '../../store/activity/ActivityStore';

/** Whether a resource that was to be deleted on that date no longer is. */
function callsOff({ diff }: ChangeRecord, date: string): boolean {
  const before = {
    [annotations.expiresAt]: date,
    [annotations.onExpiry]: 'delete',
  };
  const after = withChanges({ metadata: { annotations: before } }, diff);
  const now = expiryIn(key => stringAt(after, ...annotationPath(key)));
  return !now.onExpiry || now.expiresAt !== date;
}

function overtaking(made: ChangeRecord, waiting: ChangeRecord) {
  // A change can be recorded after a request that already rests on it.
  if (made.updatedAt < waiting.createdAt) return undefined;
  if (waiting.action === 'create')
    return made.action === 'create'
      ? 'Another resource has taken its name.'
      : undefined;
  if (waiting.uid !== made.uid) return undefined;
  if (made.action === 'delete') return 'The resource has been deleted.';
  if (waiting.expiredAt && callsOff(made, waiting.expiredAt))
    return 'The expiry of the resource has changed.';
  const result = withChanges({}, made.diff);
  return waiting.diff.some(
    ({ path, before }) =>
      touches(made.diff, path) && !sameValue(valueAt(result, path), before),
  )
    ? 'One of its fields has been changed since it was requested.'
    : undefined;
}

/** Takes the changes that an applied one has overtaken out of their approvers' inboxes. Approving checks again anyway. */
export async function outdateOthers(
  activity: ActivityStore,
  made: ChangeRecord,
): Promise<void> {
  if (made.state !== 'applied') return;
  for (const other of (await activity.openAt(made)).filter(isWaiting)) {
    const note = overtaking(made, other);
    if (note)
      await activity.amend(other.id, now =>
        isWaiting(now) ? movedTo(now, 'outdated', { note }) : undefined,
      );
  }
}
