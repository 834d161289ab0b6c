import {
  resourceKey,
  resourceMatcher,
  type CallerInfo,
  type ClusterStatus,
  type EndpointPart,
  type ResourceAddress,
  type ResourceFilter,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type {
  InfiniteData,
  Query,
  QueryClient,
  QueryState,
} from '@tanstack/react-query';
import { queryKeys } from '../queryKeys';
import type { Refresher } from './Refresher';

type Pages = InfiniteData<EndpointPart<'listResources', 'response'>>;

/** A resource that is new has no `previous`, and one that is gone has no `next`. */
export interface RowChange {
  address: ResourceAddress;
  previous?: ResourceSummary;
  next?: ResourceSummary;
}

/** A read under way would overwrite a change made in place, and after a failed one the rest is old. */
export function isSettled(state?: Pick<QueryState, 'status' | 'fetchStatus'>) {
  return state?.status === 'success' && state.fetchStatus === 'idle';
}

/** The backend's own test, less the parts of the filter for which the cache lacks the facts. */
function matcherOf(queries: QueryClient, filter: ResourceFilter) {
  const caller = queries.getQueryData<CallerInfo>(queryKeys.caller);
  const clusters = queries.getQueryData<ClusterStatus[]>(queryKeys.clusters);
  const known = {
    ...filter,
    mine: caller && filter.mine,
    q: clusters && filter.q,
  };
  return {
    isExact: known.mine === filter.mine && known.q === filter.q,
    matches: resourceMatcher(known, {
      isMine: owners =>
        owners.some(ref => ref === caller?.ref || caller?.groups.includes(ref)),
      clusterTitle: name =>
        clusters?.find(cluster => cluster.name === name)?.title ?? name,
    }),
  };
}

/** Reads a list again only if a row has come into it or left it. Any other change is made in place, or is none of its business. */
export function updateList(
  { queries, refresher }: { queries: QueryClient; refresher: Refresher },
  list: Query,
  { address, previous, next }: RowChange,
) {
  const data = list.state.data as Pages | undefined;
  const held = data?.pages
    .flatMap(page => page.items)
    .find(
      item =>
        item.name === address.name &&
        resourceKey(item) === resourceKey(address),
    );
  const { matches, isExact } = matcherOf(
    queries,
    list.queryKey[1] as ResourceFilter,
  );
  const belonged = !!held || (!!previous && matches(previous));
  const belongs = !!next && matches(next);
  if (!belonged && !belongs) return;

  const stays = belonged && belongs && isExact && isSettled(list.state);
  if (stays && data && held) {
    queries.setQueryData<Pages>(list.queryKey, {
      ...data,
      pages: data.pages.map(page => ({
        ...page,
        items: page.items.map(item => (item === held ? next : item)),
      })),
    });
  } else if (!stays || !data?.pages.at(-1)?.nextCursor) {
    // Otherwise it is on a page that is not loaded.
    refresher.refreshQuery(list);
  }
}
