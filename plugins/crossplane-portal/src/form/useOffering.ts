import type {
  OfferingAddress,
  OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useQuery } from '@tanstack/react-query';
import { useRef } from 'react';
import { usePortalClient } from '../api/hooks';
import { offeringQuery, type OfferingChoice } from '../api/offeringQuery';

/** An offering with its schema, live. The last one stays while another choice loads or fails. */
export function useOffering(
  address: OfferingAddress,
  choice: OfferingChoice = {},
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
