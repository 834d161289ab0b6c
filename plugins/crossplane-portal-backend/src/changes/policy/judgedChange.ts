/*
 * Gathers what policies judge a change by. They see it as its readers do, so a
 * verdict tells nothing of a masked value.
 */
import {
  NO_NAMESPACE,
  roundAmount,
  withDefaults,
  type JsonObject,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { JudgedChange } from '@crossplane-portal/plugin-crossplane-portal-node';
import type { Caller } from '../../access/Access';
import type { ClusterAsCaller } from '../../access/impersonation';
import { NAMESPACES } from '../../model/kinds';
import { objectAt } from '../../model/kubeObject';
import { redactObject } from '../../model/redaction';
import { shownManifest } from '../../model/resource';
import {
  namespaceCostWith,
  type NamespaceCostSources,
} from '../../queries/cost/namespaceCost';
import { amountOf } from '../../queries/cost/Prices';
import { costOfChange } from '../costOfChange';
import type { Intent } from '../Intent';
import { locationOf, wantedBy, type Plan } from '../Plan';
import type { Fact } from './Policy';

export function requestOf(
  { ref, claims }: Caller,
  action: Intent['action'],
  plan: Plan,
  { owners }: Pick<ClusterAsCaller, 'owners'>,
): JudgedChange['request'] {
  const { cluster, offering, namespace, name } = locationOf(plan).address;
  return {
    verb: plan.action === 'protect' ? 'update' : plan.action,
    action: (plan.action === 'update' && plan.offeringAction?.name) || action,
    cluster,
    offering,
    namespace,
    environment: owners.environmentOf(namespace) ?? '',
    name,
    user: ref,
    groups: claims.filter(claim => claim.startsWith('group:')),
  };
}

function objectAfter(plan: Plan): JsonObject | null {
  if (plan.action === 'delete') return null;
  if (plan.action === 'protect') return shownManifest(plan.resource);
  const { schema, version } = locationOf(plan).placement;
  const wanted = wantedBy(plan);
  const json = { ...wanted, spec: withDefaults(schema, wanted.spec) ?? {} };
  return redactObject({ json }, plan.scrub, {
    spec: schema,
    status: version.statusSchema,
  });
}

async function namespaceObjectOf({ portalApi }: ClusterAsCaller, name: string) {
  const found =
    name !== NO_NAMESPACE && (await portalApi.get(NAMESPACES, undefined, name));
  if (!found) return null;
  const { managedFields: _, ...metadata } = objectAt(found.json, 'metadata');
  // So that `'key' in` needs no `has()` before it.
  return {
    ...found.json,
    metadata: { labels: {}, annotations: {}, ...metadata },
  };
}

/** Undefined where nothing prices the resource. */
async function ownCost(
  { prices }: NamespaceCostSources,
  cluster: ClusterAsCaller,
  plan: Plan,
  { object, preview }: { object: JsonObject | null; preview?: Preview },
): Promise<{ before?: number; after?: number } | undefined> {
  if (plan.action === 'create' || plan.action === 'update') {
    const defaultedSpec = objectAt(object, 'spec');
    const cost = await costOfChange(prices, cluster, plan, {
      defaultedSpec,
      preview,
    });
    return (
      cost && {
        before: plan.action === 'create' ? 0 : cost.before,
        after: cost.after,
      }
    );
  }
  const price = await prices.of(cluster, plan.resource);
  const before = amountOf(price);
  return price && { before, after: plan.action === 'delete' ? 0 : before };
}

export async function judgedChange(
  sources: NamespaceCostSources,
  cluster: ClusterAsCaller,
  plan: Plan,
  { request, preview }: { request: JudgedChange['request']; preview?: Preview },
  isUsed: (fact: Fact) => boolean,
): Promise<JudgedChange> {
  const object = objectAfter(plan);
  const own = isUsed('cost')
    ? await ownCost(sources, cluster, plan, { object, preview })
    : {};
  const { before = null, after = null } = own ?? { before: 0, after: 0 };
  const [namespaceObject, namespaceAfter] = await Promise.all([
    isUsed('namespaceObject')
      ? namespaceObjectOf(cluster, request.namespace)
      : null,
    isUsed('namespaceAfter') && after !== null
      ? namespaceCostWith(
          sources,
          cluster,
          locationOf(plan).address,
          own?.after,
        ).then(roundAmount)
      : null,
  ]);
  return {
    object,
    oldObject: plan.action === 'create' ? null : shownManifest(plan.resource),
    namespaceObject,
    request,
    preview: preview ?? {
      state: 'unavailable',
      destructive: plan.action === 'delete',
      parts: [],
    },
    cost: { before, after, namespaceAfter },
  };
}
