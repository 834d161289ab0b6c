import {
  NO_NAMESPACE,
  type EndpointPart,
  type OfferingSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { isOfferedTo, isShownTo } from '../access/publishing';
import { targetIn } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import type { Offering } from '../index/events';
import type { PortalIndex } from '../index/PortalIndex';
import { visibleClusters } from './clusters';
import type { Prices } from './cost/Prices';

export function namespacesFor(
  cluster: Pick<Cluster, 'owners'>,
  { namespaced }: Pick<Offering, 'namespaced'>,
): string[] {
  return namespaced
    ? cluster.owners.names()
    : [NO_NAMESPACE].filter(scope => cluster.owners.covers(scope));
}

/**
 * Gives a cluster's offerings as a caller sees them, or nothing for one that they may
 * not. It looks at the namespaces only once, so use it within one turn.
 */
export function offeringViewer(
  access: Access,
  cluster: Pick<Cluster, 'name' | 'owners'>,
): (offering: Offering) => OfferingSummary | undefined {
  const open = new Map<boolean, string[]>();
  function openNamespaces({ namespaced }: Offering): string[] {
    const namespaces =
      open.get(namespaced) ??
      namespacesFor(cluster, { namespaced }).filter(namespace =>
        access.might('create', targetIn(cluster, undefined, namespace)),
      );
    open.set(namespaced, namespaces);
    return namespaces;
  }

  return offering => {
    const target = { cluster: cluster.name, offering: offering.name };
    if (!access.can('list', target) || !isShownTo(access, offering))
      return undefined;
    const canCreate =
      isOfferedTo(access, offering) &&
      access.might('create', target) &&
      openNamespaces(offering).some(namespace =>
        access.can('create', targetIn(cluster, offering.name, namespace)),
      );
    return { ...offering, canCreate };
  };
}

export function listOfferings(
  { index, prices }: { index: PortalIndex; prices: Pick<Prices, 'ofDefaults'> },
  access: Access,
  query: EndpointPart<'listOfferings', 'query'>,
): EndpointPart<'listOfferings', 'response'> {
  const items = index.clusters
    .filter(({ name }) => name === (query.cluster ?? name))
    .flatMap(cluster =>
      cluster.offerings
        .values()
        .map(offeringViewer(access, cluster))
        .filter(summary => summary !== undefined)
        .map(summary => ({
          ...summary,
          defaultCost: prices.ofDefaults(cluster, summary.name),
        })),
    )
    .sort((a, b) => a.title.localeCompare(b.title));
  return {
    items,
    totalItems: items.length,
    clusters: visibleClusters(index, access),
  };
}
