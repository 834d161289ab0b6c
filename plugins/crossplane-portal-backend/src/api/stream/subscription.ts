import {
  isAmong,
  type OfferingAddress,
  type StreamQuery,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { isKnownTo, isShownTo } from '../../access/publishing';
import type { IndexEvents, Offering } from '../../index/events';
import type { PortalIndex } from '../../index/PortalIndex';
import { visibleStatus } from '../../queries/clusters';
import { matcherOf } from '../../queries/list';
import type { Listed } from '../../queries/listing/Listed';
import type { Listing, ListingEvents } from '../../queries/listing/Listing';
import { offeringViewer } from '../../queries/offerings';
import { summaryFor } from '../replies';
import type { EventQueue } from './EventQueue';

type Followed = Pick<ListingEvents, 'row'> &
  Pick<IndexEvents, 'synced' | 'offering' | 'cluster'>;

/** Sends what a caller may see of the index, then its changes. Returns the function that stops it. */
export function subscribe(
  { index, listing }: { index: PortalIndex; listing: Listing },
  access: Access,
  query: StreamQuery,
  queue: EventQueue,
): () => void {
  const matches = matcherOf(index, access, query);
  const snapshot = query.snapshot ?? true;
  const inScope = (scope: OfferingAddress) =>
    isAmong(query.cluster, scope.cluster) &&
    isAmong(query.offering, scope.offering) &&
    access.can('list', scope);

  /** The row as the client last heard of it, which is older than `row` while an event about it waits. */
  function lastHeard(row: Listed | undefined) {
    if (!row) return undefined;
    const waiting = queue.waiting(row.key);
    if (waiting?.event === 'upsert' || waiting?.event === 'remove')
      return waiting.data.previous;
    return matches(row) ? summaryFor(access, row) : undefined;
  }

  /** The caller hears once that an offering is no longer published to them, and nothing of one that never was. */
  const shown = new Set(
    index.clusters.flatMap(({ name, offerings }) =>
      offerings
        .values()
        .filter(offering => isShownTo(access, offering))
        .map(offering => `offering ${name} ${offering.name}`),
    ),
  );

  function sendOffering(
    scope: OfferingAddress,
    offering: Offering | undefined,
    view = offeringViewer(access, index.cluster(scope.cluster)),
  ): void {
    if (!inScope(scope)) return;
    const key = `offering ${scope.cluster} ${scope.offering}`;
    if (offering && isShownTo(access, offering)) shown.add(key);
    else if (!shown.delete(key)) return;
    queue.push(key, {
      event: 'offering',
      data: {
        ...scope,
        summary: offering && view(offering),
        withheld: offering && !shown.has(key) ? true : undefined,
      },
    });
  }

  const send: { [Name in keyof Followed]: (...args: Followed[Name]) => void } =
    {
      row(previous, next) {
        const before = query.previous
          ? { previous: lastHeard(previous) }
          : undefined;
        if (next && matches(next)) {
          const summary = summaryFor(access, next);
          queue.push(next.key, {
            event: 'upsert',
            data: before ? { ...summary, ...before } : summary,
          });
        } else if (previous && matches(previous)) {
          const { cluster, offering, namespace, name, uid, entityRef } =
            summaryFor(access, previous);
          queue.push(previous.key, {
            event: 'remove',
            data: {
              cluster,
              offering,
              namespace,
              name,
              uid,
              entityRef,
              ...before,
            },
          });
        }
      },
      synced(scope) {
        const cluster = index.cluster(scope.cluster);
        if (
          snapshot &&
          inScope(scope) &&
          isKnownTo(access, cluster, scope.offering)
        )
          queue.push(`synced ${scope.cluster} ${scope.offering}`, {
            event: 'synced',
            data: scope,
          });
      },
      offering: sendOffering,
      cluster(status) {
        const data =
          isAmong(query.cluster, status.name) &&
          visibleStatus(access, index.cluster(status.name));
        if (data)
          queue.push(`cluster ${status.name}`, { event: 'cluster', data });
      },
    };

  // The opening events and the subscription happen in one turn, so no change can fall between them.
  for (const cluster of index.clusters)
    send.cluster(cluster.reachability.status);
  if (snapshot) {
    for (const cluster of index.clusters) {
      const view = offeringViewer(access, cluster);
      for (const offering of cluster.offerings.values())
        sendOffering(
          { cluster: cluster.name, offering: offering.name },
          offering,
          view,
        );
    }
    for (const row of listing.rows(query.namespace)) send.row(undefined, row);
    for (const cluster of index.clusters) {
      for (const offering of cluster.offerings.synced)
        send.synced({ cluster: cluster.name, offering });
    }
  }
  listing.events.on('row', send.row);
  index.events
    .on('synced', send.synced)
    .on('offering', send.offering)
    .on('cluster', send.cluster);
  return () => {
    listing.events.off('row', send.row);
    index.events
      .off('synced', send.synced)
      .off('offering', send.offering)
      .off('cluster', send.cluster);
  };
}
