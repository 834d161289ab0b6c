import type {
  OfferingAddress,
  PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { queryOptions } from '@tanstack/react-query';
import { queryKeys } from './queryKeys';

export interface OfferingChoice {
  version?: string;
  namespace?: string;
}

export function offeringQuery(
  client: PortalClient,
  { cluster, offering }: OfferingAddress,
  query: OfferingChoice = {},
) {
  return queryOptions({
    queryKey: [...queryKeys.offerings, cluster, offering, query],
    queryFn: ({ signal }) =>
      client.getOffering({ params: { cluster, offering }, query, signal }),
    // A form is rebuilt for a new schema object, so `useOffering` decides what is new.
    structuralSharing: false,
  });
}
