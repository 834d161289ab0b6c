/*
 * The outcome of a request that needs approval, also where it was sent before.
 */
import { sameValue } from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  isWaiting,
  unapproved,
  type ChangeRecord,
} from '../../model/history/records';
import { requestedSummaryOf } from '../../queries/listing/Listed';
import { liveResourceOf } from '../../queries/readResource';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import type { JudgedPlan } from '../history/Journal';
import { applied, type Delivered, type Held } from '../Outcome';
import { locationOf } from '../Plan';

type Judged = Pick<JudgedPlan, 'cluster' | 'plan'>;

function waitOf(record: ChangeRecord): string {
  if (record.state === 'awaiting-secrets')
    return 'Nothing has changed yet: this waits for you to enter its secret values again.';
  const approvers = unapproved(record).map(one => one.approvers.join(' or '));
  return approvers.length
    ? `Nothing has changed yet: this waits for the approval of ${[...new Set(approvers)].join(', and of ')}.`
    : 'Nothing has changed yet: this is approved, and on its way.';
}

export function heldOutcomeOf(
  { cluster, plan }: Judged,
  record: ChangeRecord,
  warnings: string[] = [],
): Held {
  const { id, state, createdAt } = record;
  const summary =
    plan.action === 'create'
      ? {
          ...requestedSummaryOf(cluster, {
            address: plan.location.address,
            manifest: plan.manifest,
            createdAt,
          }),
          uid: '',
        }
      : plan.resource.summary;
  return {
    type: 'held',
    summary,
    change: { id, state },
    warnings: [waitOf(record), ...warnings],
  };
}

/** A request that is sent again gets its first change, so that nobody is asked to approve it twice. */
export async function repeatOf(
  activity: ActivityStore,
  judged: Judged,
  draft: ChangeRecord,
): Promise<Delivered | undefined> {
  const { requestedBy: actor, requestId, action, uid } = draft;
  const location = locationOf(judged.plan);
  const { address, placement } = location;
  for (const earlier of await activity.latestChanges(address, { actor })) {
    const { id, state, pending, pullRequest } = earlier;
    const isSame = earlier.action === action && earlier.uid === uid;
    if (
      (isWaiting(earlier) || state === 'applying') &&
      isSame &&
      sameValue(pending?.order, draft.pending?.order)
    )
      return heldOutcomeOf(judged, earlier);

    const change = { id, state };
    if (
      state === 'proposed' &&
      pullRequest &&
      isSame &&
      sameValue(earlier.diff, draft.diff)
    )
      return { type: 'proposed', address, pullRequest, warnings: [], change };

    if (state !== 'applied' || !requestId || earlier.requestId !== requestId)
      continue;
    const live = await judged.cluster.callerApi.get(
      placement.type,
      placement.namespace,
      address.name,
    );
    if (live && live.metadata.uid === earlier.uid)
      return {
        ...applied(liveResourceOf(judged.cluster, location, live)),
        change,
      };
  }
  return undefined;
}
