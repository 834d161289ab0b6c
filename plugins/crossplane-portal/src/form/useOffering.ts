import type {
  OfferingAddress,
  OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useQuery } from '@tanstack/react-query';
import { useRef } from 'react';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';

/** An offering with its schema, live. The last one stays while another choice loads or fails. */
export function useOffering(
  { cluster, offering }: OfferingAddress,
  query: { version?: string; namespace?: string } = {},
  placeholder?: OfferingDetail,
) {
  const client = usePortalClient();
  const { data, error, refetch } = useQuery({
    queryKey: [...queryKeys.offerings, cluster, offering, query],
    queryFn: ({ signal }) =>
      client.getOffering({ params: { cluster, offering }, query, signal }),
    // A form is rebuilt for a new schema object, so `last` decides what is new.
    structuralSharing: false,
  });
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
  return { data: last.current.data, error, refetch };
}
