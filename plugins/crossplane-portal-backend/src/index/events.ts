import type {
  ClusterStatus,
  OfferingAddress,
  OfferingSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Seeing } from '../kube/Collection';
import type { KubeObject } from '../model/kubeObject';
import type { Resource } from '../model/resource';
import type { Tree } from '../model/tree';
import type { Xrd } from '../model/xrd';

export type Offering = Omit<OfferingSummary, 'canCreate'>;

export interface ObjectEvent {
  cluster: string;
  xrd: Xrd;
  object: KubeObject;
  how: Seeing;
}

export interface IndexEvents {
  /** An XR or claim as its watch gave it, with the spec and its passwords. A listener must be quick. */
  object: [ObjectEvent];
  resource: [previous: Resource | undefined, next: Resource | undefined];
  /** Something in a resource's tree changed, whether or not its summary did. */
  tree: [key: string, tree?: Tree];
  /** All the resources of an offering are in the index. */
  synced: [OfferingAddress];
  offering: [OfferingAddress, Offering | undefined];
  cluster: [ClusterStatus];
  /** More than single objects may have changed on the named cluster: its status, its offerings or its owners. It comes before the `synced` of that turn. */
  structure: [cluster: string];
}
