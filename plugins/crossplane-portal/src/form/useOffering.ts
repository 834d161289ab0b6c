import type {
  OfferingAddress,
  OfferingDetail,
  PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { queryOptions, useQuery } from '@tanstack/react-query';
import { useRef } from 'react';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';

interface Choice {
  version?: string;
  namespace?: string;
}

export function offeringQuery(
  client: PortalClient,
  { cluster, offering }: OfferingAddress,
  query: Choice = {},
) {
  return queryOptions({
    queryKey: [...queryKeys.offerings, cluster, offering, query],
    queryFn: ({ signal }) =>
      client.getOffering({ params: { cluster, offering }, query, signal }),
    // A form is rebuilt for a new schema object, so `useOffering` decides what is new.
    structuralSharing: false,
  });
}

/** An offering with its schema, live. The last one stays while another choice loads or fails. */
export function useOffering(
  address: OfferingAddress,
  choice: Choice = {},
  placeholder?: OfferingDetail,
) {
  const client = usePortalClient();
  const { data, error, refetch } = useQuery(
    offeringQuery(client, address, choice),
  );
  const last = useRef<{ read?: OfferingDetail; data?: OfferingDetail }>({
    data: placeholder,
  });
  if (data && data !== last.current.read) {
    const before = last.current.data?.schema;
    const same = JSON.stringify(before) === JSON.stringify(data.schema);
    last.current = {
      read: data,
      data: before && same ? { ...data, schema: before } : data,
    };
  }
  return { data: last.current.data, isCurrent: !!data, error, refetch };
}
