/*
 * Turns the stream's events into changes of the query cache. A row is replaced in place only where
 * that is surely what a new read would give. In any doubt the query is read again, since only the
 * backend knows who may see what.
 */

import {
  resourceKey,
  type EndpointPart,
  type ResourceFilter,
  type ResourceSummary,
  type StreamEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type {
  InfiniteData,
  Query,
  QueryClient,
  QueryState,
} from '@tanstack/react-query';
import { queryKeys } from '../queryKeys';
import type { ResourceView } from '../resourceView';
import type { Refresher } from './Refresher';

type Pages = InfiniteData<EndpointPart<'listResources', 'response'>>;

interface Cache {
  queries: QueryClient;
  refresher: Refresher;
}

/** False only where the filter surely leaves it out; the backend has the last word. */
function mayMatch(filter: ResourceFilter, item: Partial<ResourceSummary>) {
  return (['cluster', 'offering', 'namespace', 'health'] as const).every(
    field =>
      !filter[field]?.length ||
      !item[field] ||
      [filter[field]].flat().includes(item[field]),
  );
}

function filterOf(query: Query) {
  return query.queryKey[1] as ResourceFilter;
}

/** Whether a change leaves alone who may see a resource, and which searches find it. */
function sameVisibility(before: ResourceSummary, after: ResourceSummary) {
  return (
    before.uid === after.uid &&
    before.owner === after.owner &&
    before.components.join() === after.components.join()
  );
}

/** A read under way would overwrite a change made in place, and after a failed one the rest is old. */
function isSettled(state?: Pick<QueryState, 'status' | 'fetchStatus'>) {
  return state?.status === 'success' && state.fetchStatus === 'idle';
}

function upsertRow(cache: Cache, query: Query, summary: ResourceSummary) {
  const data = query.state.data as Pages | undefined;
  const held = data?.pages
    .flatMap(page => page.items)
    .find(
      item =>
        item.name === summary.name &&
        resourceKey(item) === resourceKey(summary),
    );
  const matches = mayMatch(filterOf(query), summary);

  if (
    data &&
    held &&
    matches &&
    sameVisibility(held, summary) &&
    isSettled(query.state)
  ) {
    cache.queries.setQueryData<Pages>(query.queryKey, {
      ...data,
      pages: data.pages.map(page => ({
        ...page,
        items: page.items.map(item => (item === held ? summary : item)),
      })),
    });
  } else if (
    held ||
    mayMatch(filterOf(query), { ...summary, health: undefined })
  ) {
    // Even with another health, it may have just left a page that is not loaded.
    cache.refresher.refreshQuery(query);
  }
}

function upsertView({ queries, refresher }: Cache, summary: ResourceSummary) {
  const key = queryKeys.resource(summary, 'self');
  const state = queries.getQueryState<ResourceView>(key);
  const view = state?.data;
  if (
    view?.summary &&
    view.refusal?.status === 403 &&
    sameVisibility(view.summary, summary) &&
    isSettled(state)
  ) {
    // Asking again would only add one more refusal to the audit log.
    queries.setQueryData<ResourceView>(key, { ...view, summary });
  } else {
    refresher.refresh(queryKeys.resource(summary));
  }
}

/** Brings the cached queries up to date with one event of the stream. */
export function applyEvent(cache: Cache, { event, data }: StreamEvent) {
  const { queries, refresher } = cache;
  const lists = () =>
    queries.getQueryCache().findAll({ queryKey: queryKeys.lists });

  if (event === 'upsert' || event === 'remove')
    refresher.refresh(queryKeys.overview);

  switch (event) {
    case 'upsert':
      for (const query of lists()) upsertRow(cache, query, data);
      upsertView(cache, data);
      break;
    case 'remove':
      for (const query of lists())
        if (mayMatch(filterOf(query), data)) refresher.refreshQuery(query);
      refresher.refresh(queryKeys.resource(data, 'self'));
      break;
    case 'detail':
      refresher.refresh(queryKeys.resource(data, data.part));
      if (data.part === 'tree') {
        refresher.refresh(queryKeys.resource(data, 'self'));
        refresher.refresh(queryKeys.resource(data, 'events'));
      }
      break;
    case 'offering':
      refresher.refresh(queryKeys.offerings);
      break;
    case 'cluster':
      refresher.refresh();
      break;
    default:
  }
}
