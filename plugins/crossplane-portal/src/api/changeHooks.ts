/*
 * The queries of changes and activity. The stream carries neither, so they are read again every few
 * seconds while they are shown in a visible tab. Those of one resource also follow its events.
 */

import {
  OPEN_STATES,
  PortalError,
  type ActivityFilter,
  type Change,
  type EndpointPart,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  useInfiniteQuery,
  useQuery,
  type QueryKey,
} from '@tanstack/react-query';
import { usePortalClient } from './hooks';
import { useLiveUpdates } from './live/hooks';
import { queryKeys } from './queryKeys';

const INTERVAL_MS = 4000;

/** Whether there is nothing of the kind for this caller, as opposed to a read that failed. */
export const isWithheld = (error: Error | null) =>
  error instanceof PortalError && [403, 404].includes(error.status);

function usePages<Item>(
  queryKey: QueryKey,
  read: (
    cursor: string | undefined,
    signal: AbortSignal,
  ) => Promise<{ items: Item[]; nextCursor?: string; warnings?: string[] }>,
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => read(pageParam, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: page => page.nextCursor,
    select: ({ pages }) => ({
      items: pages.flatMap(page => page.items),
      warnings: [...new Set(pages.flatMap(page => page.warnings ?? []))],
    }),
    refetchOnWindowFocus: true,
    // Asking again would only add refusals to the audit log. Each page is a call of its own.
    refetchInterval: ({ state }) =>
      !isWithheld(state.error) && INTERVAL_MS * (state.data?.pages.length ?? 1),
  });
}

export type Pages<Item> = ReturnType<typeof usePages<Item>>;

export function useChangeById(id: string) {
  const client = usePortalClient();
  return useQuery({
    queryKey: [...queryKeys.changes, id],
    queryFn: ({ signal }) => client.getChange({ params: { id }, signal }),
    refetchOnWindowFocus: true,
    refetchInterval: ({ state: { data, error } }) =>
      !isWithheld(error) &&
      (!data || OPEN_STATES.includes(data.state)) &&
      INTERVAL_MS,
  });
}

export function useChanges(query: EndpointPart<'listChanges', 'query'>) {
  const client = usePortalClient();
  return usePages([...queryKeys.changes, query], (cursor, signal) =>
    client.listChanges({ query: { ...query, cursor }, signal }),
  );
}

export function useHistory(
  params: ResourceAddress,
  query: EndpointPart<'getHistory', 'query'>,
) {
  const client = usePortalClient();
  return usePages(
    [...queryKeys.resource(params, 'history'), query],
    (cursor, signal) =>
      client.getHistory({ params, query: { ...query, cursor }, signal }),
  );
}

export function useResourceActivity(
  params: ResourceAddress,
  query: EndpointPart<'getResourceActivity', 'query'>,
) {
  const client = usePortalClient();
  return usePages(
    [...queryKeys.resource(params, 'activity'), query],
    (cursor, signal) =>
      client.getResourceActivity({
        params,
        query: { ...query, cursor },
        signal,
      }),
  );
}

export function useFleetActivity(filter: ActivityFilter) {
  const client = usePortalClient();
  return usePages(
    [...queryKeys.platform, { activity: filter }],
    (cursor, signal) =>
      client.listActivity({ query: { ...filter, cursor }, signal }),
  );
}

/** For after a call that acts on a change. Its reply shows at once, and all else that may have moved is read again. */
export function useChangeSettled() {
  const live = useLiveUpdates();
  return (reply: Change | undefined) => {
    if (reply)
      live.queries.setQueryData([...queryKeys.changes, reply.id], reply);
    live.refresh(queryKeys.changes);
  };
}
