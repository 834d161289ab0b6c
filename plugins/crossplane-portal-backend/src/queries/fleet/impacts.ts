/*
 * What callers see of impacts. The platform view's readers may see them all, and
 * a service those of the offerings for which it may ask for one.
 */
import { NotFoundError } from '@backstage/errors';
import {
  impactSummary,
  refusal,
  type Impact,
  type ImpactGroup,
  type ImpactResource,
  type ImpactSummary,
  type OfferingAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { PortalIndex } from '../../index/PortalIndex';
import { coded } from '../../model/errors';
import { rankOf } from '../../model/fleet/effect';
import { NO_DATA_BACK } from '../../model/fleet/wording';
import type { ImpactRecord, ImpactStore } from '../../store/fleet/ImpactStore';
import { maySee } from './members';

export interface ImpactSources {
  index: PortalIndex;
  impacts: ImpactStore;
}

const WITHHELD = 'It concerns only resources that you may not read.';

function mayRead(access: Access, { cluster, offering }: OfferingAddress) {
  const target = { cluster, offering };
  return (
    access.can('impact', target) ||
    (access.can('platform', target) && access.can('list', target))
  );
}

function requireReader(access: Access, cluster: string): void {
  if (!access.mightAskForImpacts(cluster))
    access.require('platform', { cluster });
}

export async function findImpact(
  { index, impacts }: ImpactSources,
  access: Access,
  { cluster, id }: { cluster: string; id: string },
): Promise<ImpactRecord> {
  requireReader(access, cluster);
  const record = await impacts.get(id);
  if (
    record?.cluster !== index.cluster(cluster).name ||
    !mayRead(access, record)
  )
    throw coded(NotFoundError, refusal('no-such-impact', { cluster, id }));
  return record;
}

export async function listImpacts(
  { index, impacts }: ImpactSources,
  access: Access,
  where: { cluster: string; offering?: string },
): Promise<{ items: ImpactSummary[] }> {
  requireReader(access, where.cluster);
  index.cluster(where.cluster);
  const records = await impacts.list(where);
  return {
    items: records
      .filter(record => mayRead(access, record))
      .map(record => impactSummary.parse(record)),
  };
}

function ownersOf(resources: ImpactResource[]): ImpactGroup['owners'] {
  const counts = new Map<string, number>();
  for (const { owner } of resources)
    counts.set(owner, (counts.get(owner) ?? 0) + 1);
  return [...counts]
    .map(([owner, count]) => ({ owner, count }))
    .sort((a, b) => b.count - a.count || a.owner.localeCompare(b.owner, 'en'));
}

function verdictOf(
  { state, gaps }: ImpactRecord,
  groups: ImpactGroup[],
): Impact['verdict'] {
  if (groups.some(({ destructive }) => destructive)) return 'destructive';
  if (state !== 'done' || gaps.length) return 'unknown';
  return groups.length ? 'changes' : 'unchanged';
}

const movingAtOnce = (resources: ImpactResource[]) =>
  resources.filter(({ movesAtOnce }) => movesAtOnce).length;

export async function getImpact(
  sources: ImpactSources,
  access: Access,
  params: { cluster: string; id: string },
): Promise<Impact> {
  // Read before the results, so that one which is called done has them all.
  const record = await findImpact(sources, access, params);
  const { resources, effects } = await sources.impacts.resultsOf(record.id);
  const cluster = sources.index.cluster(record.cluster);
  const target = { cluster: cluster.name, offering: record.offering };
  const byOutcome = new Map<string, ImpactResource[]>();
  for (const { outcome, resource } of resources) {
    if (!byOutcome.has(outcome)) byOutcome.set(outcome, []);
    byOutcome.get(outcome)?.push(resource);
  }

  const groups = [...byOutcome].flatMap(([id, all]): ImpactGroup | [] => {
    const effect = effects.get(id);
    if (!effect) return [];
    const seen = all.filter(resource => maySee(access, cluster, resource));
    const told = (text?: string) => (text && !seen.length ? WITHHELD : text);
    return {
      ...effect,
      error: told(effect.error),
      reason: told(effect.reason),
      id,
      count: all.length,
      movesAtOnce: movingAtOnce(all),
      owners: ownersOf(seen),
      resources: seen,
    };
  });
  groups.sort((a, b) => rankOf(a) - rankOf(b) || b.count - a.count);
  const mayCancel =
    access.can('impact', target) &&
    (access.caller.kind === 'user' || access.caller.ref === record.requestedBy);
  return {
    ...impactSummary.parse(record),
    previewed: resources.length,
    unchanged: byOutcome.get('unchanged')?.length ?? 0,
    gone: byOutcome.get('gone')?.length ?? 0,
    movesAtOnce: movingAtOnce(resources.map(({ resource }) => resource)),
    verdict: verdictOf(record, groups),
    groups,
    gaps: record.gaps,
    warnings: record.rollback ? [NO_DATA_BACK] : [],
    allowed: { cancel: record.state === 'running' && mayCancel },
  };
}
