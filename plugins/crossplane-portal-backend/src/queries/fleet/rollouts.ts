/*
 * What the platform view's readers see of rollouts and holds.
 */
import { NotFoundError } from '@backstage/errors';
import {
  namespacedName,
  refusal,
  rolloutSummary,
  type OfferingAddress,
  type Rollout,
  type RolloutSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import { coded } from '../../model/errors';
import {
  obstacleTo,
  waitsForPeople,
  type Move,
  type RolloutRecord,
  type Steering,
} from '../../model/fleet/rolloutRecord';
import { NO_DATA_BACK } from '../../model/fleet/wording';
import type { RolloutStore } from '../../store/fleet/RolloutStore';
import { maySee } from './members';

export interface RolloutSources {
  index: PortalIndex;
  rollouts: RolloutStore;
}

const NAMED_IN_CAUSE = 3;

const mayRead = (access: Access, { cluster, offering }: OfferingAddress) =>
  access.can('platform', { cluster, offering }) &&
  access.can('list', { cluster, offering });

export async function findRollout(
  { index, rollouts }: RolloutSources,
  access: Access,
  { cluster, id }: { cluster: string; id: string },
): Promise<RolloutRecord> {
  access.require('platform', { cluster });
  const record = await rollouts.get(id);
  if (
    record?.cluster !== index.cluster(cluster).name ||
    !mayRead(access, record)
  )
    throw coded(NotFoundError, refusal('no-such-rollout', { cluster, id }));
  return record;
}

/** The stored cause names no resource, since not every reader may see each. */
function summaryOf(
  { definitions }: Cluster,
  record: RolloutRecord,
  counts: RolloutSummary['counts'],
  visible: Move[],
): RolloutSummary {
  const { plan, cause, rollingBack } = record;
  const named = visible
    .filter(({ state, back }) => state === 'failed' && !!back === rollingBack)
    .slice(0, NAMED_IN_CAUSE)
    .map(({ resource, note }) => `${namespacedName(resource)}: ${note}`);
  return rolloutSummary.parse({
    ...record,
    ...plan,
    revision:
      plan.kind === 'rollout'
        ? (definitions.revisionInfoOf(plan.revision.name) ?? plan.revision)
        : undefined,
    cause: cause && [cause, ...named].join(' '),
    counts,
  });
}

export async function listRollouts(
  { index, rollouts }: RolloutSources,
  access: Access,
  where: { cluster: string; offering?: string },
): Promise<{ items: RolloutSummary[] }> {
  access.require('platform', { cluster: where.cluster });
  const cluster = index.cluster(where.cluster);
  const items = [];
  for (const record of await rollouts.list(where)) {
    if (!mayRead(access, record)) continue;
    const { id, cause } = record;
    const failed = cause ? await rollouts.movesOf(id, 'failed') : [];
    const visible = failed.filter(one => maySee(access, cluster, one.resource));
    items.push(
      summaryOf(cluster, record, await rollouts.countsOf(id), visible),
    );
  }
  return { items };
}

function warningsOf(record: RolloutRecord, moves: Move[]): string[] {
  const { plan, state, rollingBack, gaps } = record;
  const some = (holds: (move: Move) => boolean | undefined) =>
    moves.some(holds);
  const isLeft = ({ skipped }: Move) =>
    !!skipped && skipped !== 'already-there' && skipped !== 'gone';
  return [
    ...gaps,
    rollingBack && NO_DATA_BACK,
    (state === 'paused' || state === 'halted') &&
      some(waitsForPeople) &&
      'A change that was asked for before it stopped is still made once it is approved or merged.',
    plan.kind === 'hold' &&
      some(isLeft) &&
      'Those that were not pinned get the next revision by themselves.',
    plan.kind === 'rollout' &&
      state === 'done' &&
      !some(move => move.sent) &&
      'No resource was moved.',
    rollingBack &&
      some(move => move.back && isLeft(move)) &&
      'Those that were skipped on the way back are not on their earlier revision.',
  ].filter(warning => typeof warning === 'string');
}

export async function getRollout(
  sources: RolloutSources,
  access: Access,
  params: { cluster: string; id: string },
): Promise<Rollout> {
  const record = await findRollout(sources, access, params);
  const { id, offering, state, waves, wave, step } = record;
  const cluster = sources.index.cluster(record.cluster);
  const moves = await sources.rollouts.movesOf(id);
  const visible = moves.filter(one => maySee(access, cluster, one.resource));
  const counts: RolloutSummary['counts'] = {};
  for (const move of moves) counts[move.state] = (counts[move.state] ?? 0) + 1;
  const may = (steering: Steering) =>
    access.can('rollout', { cluster: cluster.name, offering }) &&
    !obstacleTo(steering, record);
  return {
    ...summaryOf(cluster, record, counts, visible),
    waves,
    wave,
    soakSeconds: record.soakSeconds,
    timeoutSeconds: record.timeoutSeconds,
    step: state === 'running' ? step : undefined,
    resources: visible.map(move => ({
      ...move.resource,
      state: move.state,
      skipped: move.skipped,
      note: move.note,
      wave: move.wave,
      from: move.from
        ? (cluster.definitions.revisionInfoOf(move.from) ?? {
            name: move.from,
            revision: 0,
          })
        : undefined,
      change: move.change,
      pullRequestUrl: move.pullRequestUrl,
    })),
    warnings: warningsOf(record, moves),
    allowed: {
      pause: may('pause'),
      resume: may('resume'),
      rollback: may('rollback'),
      cancel: may('cancel'),
    },
  };
}
