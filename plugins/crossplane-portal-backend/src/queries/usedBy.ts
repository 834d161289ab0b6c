import {
  resourceEntityRef,
  type ResourceDetail,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetOf } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import { addressOf } from '../model/history/records';
import { objectsOf, type Tree } from '../model/tree';
import type { Listing } from './listing/Listing';

/** The resources that refer to this very one, and that the caller may see. */
export function usedByOf(
  listing: Pick<Listing, 'rows'>,
  access: Access,
  target: ResourceSummary,
): ResourceDetail['usedBy'] {
  const users = listing
    .rows(target.namespace)
    .filter(
      row =>
        row.summary.references?.some(
          one => one.entityRef === target.entityRef,
        ) && access.can('list', targetOf(row)),
    )
    .map(({ summary }) => ({
      ...addressOf(summary),
      entityRef: summary.entityRef,
    }));
  return users.length ? users : undefined;
}

/**
 * Gives the resources outside a tree that refer to one in it. It looks at the cluster's resources
 * only once, so use it within one turn.
 */
export function referrerFinder({
  resources,
  trees,
}: Pick<Cluster, 'resources' | 'trees'>): (tree: Tree) => ResourceSummary[] {
  const byTarget = new Map<string, ResourceSummary[]>();
  for (const { summary } of resources.values())
    for (const { entityRef } of summary.references ?? [])
      byTarget.set(entityRef, [...(byTarget.get(entityRef) ?? []), summary]);

  return tree => {
    if (!byTarget.size) return [];
    const own = objectsOf(tree)
      .flatMap(object => trees.addressOf(object) ?? [])
      .map(resourceEntityRef);
    return [...new Set(own.flatMap(ref => byTarget.get(ref) ?? []))].filter(
      ({ entityRef }) => !own.includes(entityRef),
    );
  };
}
