/*
 * Finds out what became of a change whose delivery has no recorded outcome, as
 * after a crash. The caller holds the resource's lock, so its sender has gone.
 */
import {
  annotations,
  sameValue,
  valueAt,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import {
  movedTo,
  proposalOf,
  readyToResume,
  type ChangeRecord,
} from '../../model/history/records';
import { holds, isMasked, settingsOf } from '../../model/history/settings';
import type { KubeObject } from '../../model/kubeObject';
import { placementOf, type Placement } from '../../model/placement';
import { isProtected } from '../../queries/protection';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import { pullRequestOf } from '../../store/pullRequestRecord';
import type { PullRequestStore } from '../../store/PullRequestStore';
import { RECONCILE_REQUESTED } from '../intents/reconcile';
import { outdateOthers } from './outdateOthers';

export interface InterruptionServices {
  activity: ActivityStore;
  pullRequests: Pick<PullRequestStore, 'get'>;
  lapseHours: number;
}

/** Between the clocks of a replica and of an API server, whose times are whole seconds. */
const SKEW_MS = 5000;

async function hasArrived(
  { portalApi }: Pick<Cluster, 'portalApi'>,
  placement: Placement,
  { pending, uid, diff, requestedBy, updatedAt, name }: ChangeRecord,
  live: KubeObject | undefined,
): Promise<boolean> {
  const { order, generation } = pending ?? {};
  const isSince = (time = '') =>
    Date.parse(time) >= Date.parse(updatedAt) - SKEW_MS;
  if (order?.type === 'delete')
    return live?.metadata.uid !== uid || !!live?.metadata.deletionTimestamp;
  if (!live) return false;
  const { metadata } = live;
  if (order?.type === 'create')
    return (
      metadata.annotations?.[annotations.requestedBy] === requestedBy &&
      isSince(metadata.creationTimestamp)
    );
  if (metadata.uid !== uid) return false;
  if (order?.type === 'reconcile')
    return isSince(metadata.annotations?.[RECONCILE_REQUESTED]);
  if (order?.type === 'protection') {
    const { type, namespace } = placement;
    const ref = { ...type, namespace, name };
    return order.enabled === (await isProtected(portalApi, ref));
  }
  const settings = settingsOf(placement, live.json);
  return diff.every(field => {
    const value = valueAt(settings, field.path);
    return isMasked(field) && sameValue(field.before, field.after)
      ? metadata.generation !== generation
      : holds(value, field.after) && !sameValue(value, field.before);
  });
}

async function outcomeOf(
  { activity, pullRequests, lapseHours }: InterruptionServices,
  cluster: Pick<Cluster, 'portalApi' | 'definitions'>,
  record: ChangeRecord,
): Promise<ChangeRecord> {
  const resumed = { ...record, resumed: true };
  const opened = await pullRequests.get(record);
  if (
    opened &&
    opened.createdAt >= record.updatedAt &&
    !(await activity.changeProposedIn(proposalOf(opened.url, record)))
  ) {
    const { repository, number } = opened;
    return movedTo(resumed, 'proposed', {
      pullRequest: pullRequestOf(opened),
      hosted: { repository, number },
    });
  }

  const xrd = cluster.definitions.xrd(record.offering);
  const placement = xrd && placementOf(xrd, record.namespace);
  if (!placement && cluster.definitions.xrds.status.state !== 'synced')
    throw new Error(`The offerings of ${record.cluster} are not known yet`);
  const live =
    placement &&
    (await cluster.portalApi.get(
      placement.type,
      placement.namespace,
      record.name,
    ));
  const uid = record.uid ?? live?.metadata.uid;
  const isAnothers =
    record.action === 'create' &&
    (await activity.latestChanges(record)).some(other => other.uid === uid);
  if (
    placement &&
    !isAnothers &&
    (await hasArrived(cluster, placement, record, live))
  ) {
    const order = record.pending?.order;
    const hasInputs =
      order?.type === 'create' && order.request.secretInputs?.length;
    return movedTo(resumed, 'applied', {
      uid,
      note: hasInputs
        ? 'The portal was interrupted while it made this, so the Secrets of its inputs may be missing.'
        : undefined,
    });
  }
  return record.progress === 'unconfirmed'
    ? movedTo(record, 'failed', {
        note: 'It was sent and not confirmed, and the portal has not found it since.',
      })
    : readyToResume(record, lapseHours);
}

/** Afterwards each has its outcome, or is ready to be sent again. */
export async function settleInterrupted(
  services: InterruptionServices,
  cluster: Pick<Cluster, 'portalApi' | 'definitions'>,
  address: ResourceAddress,
): Promise<void> {
  const { activity } = services;
  for (const record of await activity.openAt(address)) {
    if (record.state !== 'applying' || record.progress === 'unsent') continue;
    const outcome = await outcomeOf(services, cluster, record);
    await activity.amend(record.id, ({ progress }) =>
      progress === record.progress ? outcome : undefined,
    );
    await outdateOthers(activity, outcome);
  }
}
