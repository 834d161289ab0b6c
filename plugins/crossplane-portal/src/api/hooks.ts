import { useApi } from '@backstage/core-plugin-api';
import type { OfferingAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useQuery } from '@tanstack/react-query';
import { crossplanePortalApiRef } from './apiRef';
import { queryKeys } from './queryKeys';

export function usePortalClient() {
  return useApi(crossplanePortalApiRef);
}

interface ReadOptions {
  enabled?: boolean;
  refetchOnMount?: boolean;
}

export function useCaller(options?: ReadOptions) {
  const client = usePortalClient();
  return useQuery({
    ...options,
    queryKey: queryKeys.caller,
    queryFn: ({ signal }) => client.getCaller({ signal }),
  });
}

export function useClusters(options?: ReadOptions) {
  const client = usePortalClient();
  return useQuery({
    ...options,
    queryKey: queryKeys.clusters,
    queryFn: async ({ signal }) =>
      (await client.listClusters({ signal })).items,
  });
}

export function useOfferings(options?: ReadOptions) {
  const client = usePortalClient();
  return useQuery({
    ...options,
    queryKey: queryKeys.offerings,
    queryFn: ({ signal }) => client.listOfferings({ signal }),
  });
}

/** Gives a cluster's title, or its name while that is not known. */
export function useClusterTitle(options?: ReadOptions) {
  const { data: clusters } = useClusters(options);
  return (name: string) =>
    clusters?.find(cluster => cluster.name === name)?.title ?? name;
}

/** An offering as the list has it. Many rows ask, and the stream says when one changes. */
export function useOfferingOf({ cluster, offering }: OfferingAddress) {
  return useOfferings({ refetchOnMount: false }).data?.items.find(
    one => one.cluster === cluster && one.name === offering,
  );
}

/** Whether some cluster cannot be read in full, so that an empty list proves nothing. */
export function useIsPartial(): boolean {
  const { data, error } = useClusters({ refetchOnMount: false });
  return (
    !!error ||
    !!data?.some(
      ({ state, problems }) => state !== 'connected' || problems.length > 0,
    )
  );
}
