import type {
  ClusterStatus,
  OfferingAddress,
  OfferingSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Resource } from '../model/resource';

export type Offering = Omit<OfferingSummary, 'canCreate'>;

export interface IndexEvents {
  resource: [previous: Resource | undefined, next: Resource | undefined];
  /** Something in a resource's tree changed, whether or not its summary did. */
  tree: [key: string];
  /** All the resources of an offering are in the index. */
  synced: [OfferingAddress];
  offering: [OfferingAddress, Offering | undefined];
  cluster: [ClusterStatus];
  /** More than single objects may have changed on the named cluster: its status, its offerings or its owners. It comes before the `synced` of that turn. */
  structure: [cluster: string];
}
