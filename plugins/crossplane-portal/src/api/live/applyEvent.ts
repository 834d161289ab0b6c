/*
 * Turns the stream's events into changes of the query cache. A query that an event does not concern
 * is left alone. Data is replaced in place only where that is surely what a new read would give; in
 * any doubt the query is read again.
 */

import type {
  ClusterStatus,
  ResourceSummary,
  StreamEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { QueryClient } from '@tanstack/react-query';
import { queryKeys } from '../queryKeys';
import type { ResourceView } from '../resourceView';
import type { Refresher } from './Refresher';
import { isSettled, updateList, type RowChange } from './updateList';

interface Cache {
  queries: QueryClient;
  refresher: Refresher;
  /** What the stream last said of each cluster. */
  clusterStates: Map<string, ClusterStatus['state']>;
}

/** Whether a change leaves alone who may read a resource. */
function sameReaders(before: ResourceSummary, after: ResourceSummary) {
  return (
    before.uid === after.uid &&
    before.owner === after.owner &&
    before.owners?.join() === after.owners?.join()
  );
}

function upsertView({ queries, refresher }: Cache, summary: ResourceSummary) {
  const key = queryKeys.resource(summary, 'self');
  const state = queries.getQueryState<ResourceView>(key);
  const view = state?.data;
  if (
    view?.summary &&
    view.refusal?.status === 403 &&
    sameReaders(view.summary, summary) &&
    isSettled(state)
  ) {
    // Asking again would only add one more refusal to the audit log.
    queries.setQueryData<ResourceView>(key, { ...view, summary });
  } else {
    refresher.refresh(queryKeys.resource(summary));
  }
}

function applyRowChange(cache: Cache, change: RowChange) {
  const { queries, refresher } = cache;
  refresher.refresh(queryKeys.overview);
  refresher.refresh(queryKeys.keyValues(change.address));
  for (const list of queries
    .getQueryCache()
    .findAll({ queryKey: queryKeys.lists }))
    updateList(cache, list, change);
  if (change.next) upsertView(cache, change.next);
  else refresher.refresh(queryKeys.resource(change.address, 'self'));
}

function applyClusterStatus(
  { refresher, clusterStates }: Cache,
  { name, state }: ClusterStatus,
) {
  if (clusterStates.get(name) === state) {
    // Only its offerings or its problems have changed, and any row that this affects has an event of its own.
    refresher.refresh(queryKeys.clusters);
    refresher.refresh(queryKeys.offerings);
  } else {
    clusterStates.set(name, state);
    refresher.refresh();
  }
}

/** Brings the cached queries up to date with one event of the stream. */
export function applyEvent(cache: Cache, { event, data }: StreamEvent) {
  const { refresher } = cache;
  switch (event) {
    case 'upsert': {
      const { previous, ...next } = data;
      applyRowChange(cache, { address: data, previous, next });
      break;
    }
    case 'remove':
      applyRowChange(cache, { address: data, previous: data.previous });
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
      applyClusterStatus(cache, data);
      break;
    default:
  }
}
