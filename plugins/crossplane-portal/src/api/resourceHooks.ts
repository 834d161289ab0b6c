/*
 * The queries of resources. None polls: each has a key from `queryKeys`, by which `live/` finds it
 * and brings it up to date when the stream reports a change.
 */

import type {
  ResourceAddress,
  ResourceFilter,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  keepPreviousData,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { useFollowResource } from './live/hooks';
import { useCaller, useClusters, usePortalClient } from './hooks';
import { queryKeys } from './queryKeys';
import { readResource } from './resourceView';

const PAGE_SIZE = 100;

/** Drops the other fields of a summary, which must not end up in a query string. */
export function addressOf({
  cluster,
  offering,
  namespace,
  name,
}: ResourceAddress): ResourceAddress {
  return { cluster, offering, namespace, name };
}

export function useResourceList(filter: ResourceFilter) {
  const client = usePortalClient();
  // With these in the cache, `live/` can tell which changes concern the list.
  useCaller({ enabled: !!filter.mine, refetchOnMount: false });
  useClusters({ enabled: !!filter.q, refetchOnMount: false });
  return useInfiniteQuery({
    queryKey: queryKeys.list(filter),
    queryFn: ({ pageParam: cursor, signal }) =>
      client.listResources({
        query: { ...filter, limit: PAGE_SIZE, cursor },
        signal,
      }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: page => page.nextCursor,
    placeholderData: keepPreviousData,
  });
}

/** A resource, live. While this is mounted, so are its tree and connection. */
export function useResource(address: ResourceAddress) {
  const client = usePortalClient();
  const query = useQuery({
    queryKey: queryKeys.resource(address, 'self'),
    queryFn: ({ signal }) => readResource(client, addressOf(address), signal),
  });
  useFollowResource(query.data?.detail && address);
  return query;
}

export function useTree(params: ResourceAddress) {
  const client = usePortalClient();
  return useQuery({
    queryKey: queryKeys.resource(params, 'tree'),
    queryFn: async ({ signal }) =>
      (await client.getTree({ params, signal })).items,
  });
}

export function useTreeObject(address: ResourceAddress, uid: string) {
  const client = usePortalClient();
  return useQuery({
    queryKey: [...queryKeys.resource(address, 'tree'), uid],
    queryFn: ({ signal }) =>
      client.getTreeObject({ params: { ...address, uid }, signal }),
  });
}

export function useEvents(params: ResourceAddress) {
  const client = usePortalClient();
  return useQuery({
    queryKey: queryKeys.resource(params, 'events'),
    queryFn: ({ signal }) => client.listEvents({ params, signal }),
  });
}

export function useConnection(params: ResourceAddress) {
  const client = usePortalClient();
  return useQuery({
    queryKey: queryKeys.resource(params, 'connection'),
    queryFn: ({ signal }) => client.getConnection({ params, signal }),
  });
}
