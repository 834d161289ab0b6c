import { ConflictError } from '@backstage/errors';
import {
  refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { annotationEdits } from '../../model/edits';
import { coded } from '../../model/errors';
import { existingResource } from '../authorize';
import type { Intent } from '../Intent';
import { updateOf } from '../Plan';

export const RECONCILE_REQUESTED = 'crossplane.io/reconcile-requested-at';

/** Crossplane's echo of the request is pruned from most XRs, so there is nothing to wait for. */
export function reconcileIntent(
  address: ResourceAddress,
  { uid }: { uid?: string },
): Intent {
  return {
    action: 'reconcile',
    order: { type: 'reconcile' },
    authorize: existingResource(address, uid, 'update'),
    touches: { type: 'cluster', refusal: 'reconcile-needs-direct-write' },
    plan(resource) {
      if (resource.tree.object.paused)
        throw coded(
          ConflictError,
          refusal('reconciling-while-paused', { name: address.name }),
        );
      return updateOf(
        resource,
        annotationEdits(resource.object, {
          [RECONCILE_REQUESTED]: new Date().toISOString(),
        }),
      );
    },
  };
}
