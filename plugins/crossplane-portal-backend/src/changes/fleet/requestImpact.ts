/*
 * Starts and cancels impacts. Starting one only stores which resources it is
 * about; whichever replica takes it up previews them.
 */
import { randomUUID } from 'node:crypto';
import { ConflictError, InputError, NotAllowedError } from '@backstage/errors';
import {
  refusal,
  type Impact,
  type ImpactRequest,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Cluster } from '../../index/Cluster';
import { coded, RateLimitError, refuse } from '../../model/errors';
import { wasMovedSince } from '../../model/fleet/eligibility';
import { readPostedComposition } from '../../model/fleet/postedComposition';
import { hasMoved, type Move } from '../../model/fleet/rolloutRecord';
import { kindKey } from '../../model/kinds';
import { getImpact, type ImpactSources } from '../../queries/fleet/impacts';
import {
  findRevision,
  fleetResourceOf,
  gapsIn,
  membersOf,
  requireDefinitions,
  xrdComposedBy,
} from '../../queries/fleet/members';
import { findRollout } from '../../queries/fleet/rollouts';
import type {
  ImpactRecord,
  ImpactSubject,
} from '../../store/fleet/ImpactStore';
import type { RolloutStore } from '../../store/fleet/RolloutStore';

const MAX_RUNNING = 10;
const RETRY_SECONDS = 30;

type Sources = ImpactSources & { rollouts: RolloutStore };

interface Subject extends Pick<
  ImpactRecord,
  'offering' | 'composition' | 'revision' | 'rollback'
> {
  posted?: JsonObject;
  /** By default, all that use the Composition. */
  resources?: ImpactSubject[];
}

function ofManifest(cluster: Cluster, given: string | JsonObject): Subject {
  const { name, composes, revision } = readPostedComposition(given);
  requireDefinitions(cluster);
  const path = ['composition', 'spec', 'compositeTypeRef'];
  const xrd =
    xrdComposedBy(cluster, kindKey(composes)) ??
    refuse(path, refusal('kind-not-defined', { cluster: cluster.name }));
  if (xrd.composite.apiVersion !== composes.apiVersion)
    refuse(
      [...path, 'apiVersion'],
      refusal('composed-as-another-version', {
        apiVersion: xrd.composite.apiVersion,
      }),
    );
  const applied = cluster.definitions.compositions.get(undefined, name);
  if (applied && applied.composes !== kindKey(composes))
    refuse(path, refusal('composes-another-kind', { name }));
  return { offering: xrd.summary.name, composition: name, posted: revision };
}

function ofRevision(cluster: Cluster, name: string): Subject {
  const { xrd, ...found } = findRevision(cluster, name);
  return { ...found, offering: xrd.summary.name };
}

async function ofRollback(
  sources: Sources,
  access: Access,
  params: { cluster: string; id: string },
): Promise<Subject> {
  const { id, offering, plan } = await findRollout(sources, access, params);
  if (plan.kind === 'hold')
    throw coded(ConflictError, refusal('rollback-of-hold'));
  const moves = await sources.rollouts.movesOf(id);
  const members = membersOf(sources.index.cluster(params.cluster), offering);
  const positions = new Map(
    members.map(one => [one.resource.summary.uid, one.composition]),
  );
  const isLeftAlone = ({ resource, from }: Move) => {
    const now = positions.get(resource.uid);
    return !!now && wasMovedSince(now, { from, to: plan.revision.name });
  };
  return {
    offering,
    composition: plan.composition,
    rollback: id,
    resources: moves
      .filter(move => hasMoved(move) && !isLeftAlone(move))
      .map(({ resource, from }) => ({
        ...resource,
        movesAtOnce: false,
        to: from,
      })),
  };
}

export async function startImpact(
  sources: Sources,
  access: Access,
  name: string,
  { composition, revision, rollback }: ImpactRequest,
): Promise<Impact> {
  const { index, impacts } = sources;
  if (!access.mightAskForImpacts(name))
    access.require('impact', { cluster: name });
  const cluster = index.cluster(name);
  const given = [composition, revision, rollback];
  if (given.filter(one => one !== undefined).length !== 1)
    throw coded(
      InputError,
      refusal('invalid-request', {
        problems: 'Give exactly one of composition, revision and rollback',
      }),
    );
  let subject: Subject;
  if (rollback)
    subject = await ofRollback(sources, access, {
      cluster: name,
      id: rollback,
    });
  else if (revision) subject = ofRevision(cluster, revision);
  else subject = ofManifest(cluster, composition ?? '');
  const { posted, resources: chosen, ...about } = subject;
  access.require('impact', { cluster: name, offering: about.offering });
  if (!cluster.config.preview)
    throw coded(
      ConflictError,
      refusal('previews-not-set-up', { cluster: name }),
    );
  const running = await impacts.running();
  if (running.filter(one => one.cluster === name).length >= MAX_RUNNING)
    throw coded(
      RateLimitError,
      refusal('too-many-impacts', { limit: MAX_RUNNING, cluster: name }),
      RETRY_SECONDS,
    );

  const resources =
    chosen ??
    membersOf(cluster, about.offering)
      .filter(member => member.composition?.name === about.composition)
      .map(({ resource, composition: now }) => ({
        ...fleetResourceOf(cluster, resource),
        revision: cluster.definitions.revisionInfoOf(now?.revision),
        movesAtOnce: !!posted && !now?.pinned,
        to: revision,
      }));
  const id = randomUUID();
  await impacts.add(
    {
      ...about,
      id,
      cluster: name,
      state: 'running',
      requestedBy: access.caller.ref,
      createdAt: new Date().toISOString(),
      total: resources.length,
      gaps: chosen ? [] : gapsIn(cluster, access, about.offering),
    },
    resources,
    posted,
  );
  return getImpact(sources, access, { cluster: name, id });
}

export async function cancelImpact(
  sources: ImpactSources,
  access: Access,
  params: { cluster: string; id: string },
): Promise<Impact> {
  const { cluster } = params;
  if (!access.mightAskForImpacts(cluster))
    access.require('impact', { cluster });
  const { id, state, offering, allowed } = await getImpact(
    sources,
    access,
    params,
  );
  access.require('impact', { cluster, offering });
  if (state === 'running' && !allowed.cancel)
    throw coded(NotAllowedError, refusal('impact-of-another'));
  await sources.impacts.end(id, 'cancelled');
  return getImpact(sources, access, params);
}
