import {
  type ChangeAction,
  type Preview,
  type RefusalCode,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import type { Cluster } from '../index/Cluster';
import type { Order } from '../model/history/records';
import type { LiveResource, ResourceLocation } from '../model/resource';
import { requestContextOf } from '../queries/requestContext';
import type { Authorize } from './authorize';
import type { Plan, UpdatePlan } from './Plan';

/**
 * What a caller wants to be different. An intent does not know whether the run
 * is dry or how the change is delivered, and planning it takes no I/O.
 */
export interface Intent<Subject extends ResourceLocation = LiveResource> {
  /** What a policy and the history call it. */
  action: ChangeAction;
  /** How to make it again later, where its plan does not say. The history masks its secret values. */
  order?: Order;
  /** The id of the change that it undoes. */
  reverts?: string;
  /** `newResource` or `existingResource`: what is changed, and who may do that. */
  authorize: Authorize<Subject>;
  /** Defaults to the resource's manifest. */
  touches?: Touches;
  /** It runs again, on a fresh read, whenever another write gets there first. */
  plan(subject: Subject, planning: Planning): Plan;
  /** Throws to refuse an update for what its preview shows. */
  review?(
    preview: Preview,
    plan: UpdatePlan,
    cluster: Pick<Cluster, 'portalApi'>,
  ): Promise<void>;
}

/** What a change touches, which decides the deliveries that can carry it. */
export type Touches =
  | { type: 'manifest' }
  /** Something that has no form in Git. `refusal` says so where Git is the only route. */
  | {
      type: 'cluster';
      refusal: Extract<RefusalCode, `${string}-needs-direct-write`>;
    }
  /** What the portal itself put in the cluster. It can always take that back, also once the resource has moved to Git. */
  | { type: 'own-object' };

export interface Planning {
  access: Access;
  cluster: Pick<Cluster, 'name' | 'definitions' | 'owners'>;
}

/** What a resource's locked fields get their values from. */
export const contextOf = (
  { cluster, access }: Planning,
  { namespace, name }: ResourceAddress,
) => ({ ...requestContextOf(cluster, access, namespace), name });
