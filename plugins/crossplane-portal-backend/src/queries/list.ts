import type {
  EndpointPart,
  ResourceFilter,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetOf } from '../access/targets';
import { normalizeRef } from '../model/entityRefs';
import type { Listed } from './listing/Listed';
import type { Listing } from './listing/Listing';
import { sortKeyOf } from './listing/SortedListing';

export function isAmong(
  wanted: string | string[] | undefined,
  value: string,
): boolean {
  return (
    wanted === undefined ||
    (Array.isArray(wanted) ? wanted.includes(value) : wanted === value)
  );
}

function refsOf(
  wanted: string | string[] | undefined,
  kind: string,
): string[] | undefined {
  return wanted === undefined
    ? undefined
    : [wanted].flat().map(ref => normalizeRef(ref, kind) ?? ref);
}

/** Whether a caller asked for a resource and may see it. The list and the stream share it. */
export function matcherOf(
  access: Access,
  filter: ResourceFilter,
): (row: Listed) => boolean {
  const owners = refsOf(filter.owner, 'group');
  const components = refsOf(filter.component, 'component');
  const words = filter.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  return row => {
    const { summary } = row;
    return (
      isAmong(filter.namespace, summary.namespace) &&
      isAmong(filter.cluster, summary.cluster) &&
      isAmong(filter.offering, summary.offering) &&
      isAmong(filter.name, summary.name) &&
      isAmong(filter.health, summary.health) &&
      isAmong(owners, summary.owner) &&
      (components?.some(ref => summary.components.includes(ref)) ?? true) &&
      (!filter.mine || access.isIn(row.owners)) &&
      words.every(word =>
        `${summary.name} ${summary.namespace} ${summary.kind.toLowerCase()} ${summary.owner}`.includes(
          word,
        ),
      ) &&
      access.can('list', targetOf(row))
    );
  };
}

export interface ResourcePage {
  rows: Listed[];
  /** Of all pages. */
  totalItems: number;
  nextCursor?: string;
}

export async function listResources(
  listing: Listing,
  access: Access,
  { limit = 100, cursor, ...filter }: EndpointPart<'listResources', 'query'>,
): Promise<ResourcePage> {
  // A page that follows a request may reach another replica than the request did.
  if (filter.name) await listing.refresh();
  const matching = listing
    .rows(filter.namespace)
    .filter(matcherOf(access, filter));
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
