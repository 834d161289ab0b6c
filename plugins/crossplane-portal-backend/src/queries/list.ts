import {
  resourceMatcher,
  type EndpointPart,
  type ResourceFilter,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetOf } from '../access/targets';
import type { PortalIndex } from '../index/PortalIndex';
import type { Listed } from './listing/Listed';
import type { Listing } from './listing/Listing';
import { sortKeyOf } from './listing/SortedListing';

/** Whether a caller asked for a resource and may see it. The list and the stream share it. */
export function matcherOf(
  index: Pick<PortalIndex, 'findCluster'>,
  access: Access,
  filter: ResourceFilter,
): (row: Listed) => boolean {
  const selects = resourceMatcher(filter, {
    isMine: owners => access.isIn(owners),
    clusterTitle: name =>
      index.findCluster(name)?.reachability.status.title ?? name,
  });
  return row => selects(row.summary) && access.can('list', targetOf(row));
}

export interface ResourcePage {
  rows: Listed[];
  /** Of all pages. */
  totalItems: number;
  nextCursor?: string;
}

export async function listResources(
  { index, listing }: { index: PortalIndex; listing: Listing },
  access: Access,
  { limit = 100, cursor, ...filter }: EndpointPart<'listResources', 'query'>,
): Promise<ResourcePage> {
  // A page that follows a request may reach another replica than the request did.
  if (filter.name) await listing.refresh();
  const matching = listing
    .rows(filter.namespace)
    .filter(matcherOf(index, access, filter));
  // A cursor is a position in the order, so it holds on any replica and through any change.
  const after = Buffer.from(cursor ?? '', 'base64url').toString();
  const rest = after
    ? matching.filter(row => sortKeyOf(row) > after)
    : matching;
  return {
    rows: rest.slice(0, limit),
    totalItems: matching.length,
    nextCursor:
      rest.length > limit
        ? Buffer.from(sortKeyOf(rest[limit - 1])).toString('base64url')
        : undefined,
  };
}
