/*
 * Starts and steers rollouts and holds. These calls only store what is wanted;
 * the rollout's job, on whichever replica, moves the resources.
 */
import { randomUUID } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import {
  DEFAULT_TIMEOUT_SECONDS,
  refusal,
  type FleetResource,
  type HoldRequest,
  type OfferingAddress,
  type ResumeRequest,
  type RollbackRequest,
  type Rollout,
  type RolloutRequest,
  type RolloutScope,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Callers } from '../../access/Callers';
import type { Cluster } from '../../index/Cluster';
import { findOffering } from '../../index/findOffering';
import type { AbsentCaller } from '../../model/caller';
import { normalizeRef } from '../../model/entityRefs';
import { clusterUnavailable, coded, refuse } from '../../model/errors';
import {
  objectionToHold,
  objectionToMove,
} from '../../model/fleet/eligibility';
import {
  accepting,
  obstacleTo,
  skipped,
  type Move,
  type RolloutPlan,
  type RolloutRecord,
  type Steering,
} from '../../model/fleet/rolloutRecord';
import { totalsOf } from '../../model/fleet/waves';
import { placementOf } from '../../model/placement';
import type { Xrd } from '../../model/xrd';
import {
  findRevision,
  fleetResourceOf,
  gapsIn,
  membersOf,
  type Member,
} from '../../queries/fleet/members';
import {
  findRollout,
  getRollout,
  type RolloutSources,
} from '../../queries/fleet/rollouts';

export interface RolloutRequests extends RolloutSources {
  callers: Pick<Callers, 'remember'>;
}

type Placed = Member & { place: FleetResource };

/** A name that no resource has is taken for a mistake, since the rollout would quietly leave out what was meant. */
function narrowed(cluster: Cluster, members: Member[], scope: RolloutScope) {
  const { status } = cluster.owners.namespaces;
  if ((scope.environments || scope.owners) && status.state !== 'synced')
    throw clusterUnavailable(
      status.problem,
      refusal('namespaces-loading', { cluster: cluster.name }),
    );
  const all = members.map(member => ({
    ...member,
    place: fleetResourceOf(cluster, member.resource),
  }));
  const fits = {
    environments: ({ place }: Placed, name: string) =>
      place.environment === name,
    namespaces: ({ place }: Placed, name: string) => place.namespace === name,
    owners: ({ resource, place }: Placed, ref: string) =>
      [place.owner, ...resource.owners].includes(
        normalizeRef(ref, 'group') ?? '',
      ),
  };
  let chosen = all;
  for (const key of ['environments', 'namespaces', 'owners'] as const) {
    const names = scope[key];
    if (!names) continue;
    for (const [i, name] of names.entries())
      if (!all.some(one => fits[key](one, name)))
        refuse([key, i], refusal('scope-matches-nothing', { name }));
    chosen = chosen.filter(one => names.some(name => fits[key](one, name)));
  }
  const order = ({ place }: Placed) =>
    scope.environments?.indexOf(place.environment ?? '') ?? 0;
  return chosen.sort((a, b) => order(a) - order(b));
}

function movesOf(xrd: Xrd, members: Placed[], plan: RolloutPlan): Move[] {
  return members.map(({ resource: { summary }, composition, place }, i) => {
    const position = {
      summary,
      isClaim: placementOf(xrd, place.namespace)?.shape === 'claim',
      revision: composition?.revision,
      pinned: composition?.pinned ?? false,
    };
    const objection =
      plan.kind === 'hold'
        ? objectionToHold(position)
        : objectionToMove(position, plan.revision.name);
    const move: Move = {
      position: i,
      resource: place,
      state: 'pending',
      from: position.revision,
    };
    return objection ? skipped(move, objection.reason, objection.note) : move;
  });
}

async function begin(
  services: RolloutRequests,
  access: Access,
  { cluster, xrd, plan }: { cluster: Cluster; xrd: Xrd; plan: RolloutPlan },
  request: Omit<RolloutRequest, 'revision'>,
): Promise<Rollout> {
  const { environments, namespaces, owners } = request;
  const scope = { environments, namespaces, owners };
  const offering = xrd.summary.name;
  const { state, problems } = cluster.reachability.status;
  if (state !== 'connected')
    throw clusterUnavailable(
      problems[0],
      refusal('rollout-cluster-connecting', { cluster: cluster.name }),
    );
  const members = membersOf(cluster, offering).filter(
    ({ composition }) =>
      plan.kind === 'hold' || composition?.name === plan.composition,
  );
  const gaps = gapsIn(cluster, access, offering);
  const moves = movesOf(xrd, narrowed(cluster, members, scope), plan);
  const movable = moves.filter(move => move.state === 'pending').length;
  const waves = totalsOf(request.waves, movable);
  const id = randomUUID();
  const now = new Date().toISOString();
  await services.rollouts.add(
    {
      id,
      cluster: cluster.name,
      offering,
      plan,
      scope,
      state: 'running',
      rollingBack: false,
      waves,
      wave: 1,
      step: { type: 'moving' },
      soakSeconds: request.soakSeconds,
      timeoutSeconds: request.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
      accepted: accepting([], request.acceptDestructive),
      requestedBy: access.caller.ref,
      actor: await services.callers.remember(access.caller),
      reason: request.reason || undefined,
      createdAt: now,
      updatedAt: now,
      steered: 0,
      gaps,
    },
    moves,
  );
  return getRollout(services, access, { cluster: cluster.name, id });
}

export async function startRollout(
  services: RolloutRequests,
  access: Access,
  name: string,
  request: RolloutRequest,
): Promise<Rollout> {
  access.require('rollout', { cluster: name });
  const cluster = services.index.cluster(name);
  const { xrd, ...found } = findRevision(cluster, request.revision);
  access.require('rollout', { cluster: name, offering: xrd.summary.name });
  const plan = { kind: 'rollout', ...found } as const;
  return begin(services, access, { cluster, xrd, plan }, request);
}

export async function holdOffering(
  services: RolloutRequests,
  access: Access,
  address: OfferingAddress,
  request: HoldRequest,
): Promise<Rollout> {
  access.require('rollout', address);
  return begin(
    services,
    access,
    { ...findOffering(services.index, address), plan: { kind: 'hold' } },
    { ...request, waves: ['100%'], soakSeconds: 0 },
  );
}

function steered(
  steering: Steering,
  record: RolloutRecord,
  actor: AbsentCaller,
  { acceptDestructive, skipFailed, reason }: ResumeRequest & RollbackRequest,
): Partial<RolloutRecord> {
  if (steering === 'pause') return { state: 'paused' };
  if (steering === 'cancel') return { state: 'cancelled', untidy: true, actor };
  // What was accepted on the way there says nothing of what the way back deletes.
  const turns = steering === 'rollback' && !record.rollingBack;
  return {
    state: 'running',
    step: { type: 'moving' },
    untidy: undefined,
    actor,
    rollingBack: record.rollingBack || turns,
    rollbackReason: reason || record.rollbackReason,
    accepted: accepting(turns ? [] : record.accepted, acceptDestructive),
    withFailed: skipFailed ? 'skip' : 'retry',
  };
}

export async function steerRollout(
  services: RolloutRequests,
  access: Access,
  params: { cluster: string; id: string },
  steering: Steering,
  request: ResumeRequest & RollbackRequest = {},
): Promise<Rollout> {
  const { cluster } = params;
  access.require('rollout', { cluster });
  const { id, offering } = await findRollout(services, access, params);
  access.require('rollout', { cluster, offering });
  const actor = await services.callers.remember(access.caller);
  await services.rollouts.update(id, record => {
    const obstacle = obstacleTo(steering, record);
    if (obstacle) throw coded(ConflictError, obstacle);
    return {
      ...steered(steering, record, actor, request),
      cause: undefined,
      steered: record.steered + 1,
      steeredBy: access.caller.ref,
    };
  });
  return getRollout(services, access, params);
}
