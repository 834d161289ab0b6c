import { ConflictError } from '@backstage/errors';
import {
  refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from '../../model/errors';
import { existingResource } from '../authorize';
import type { Intent } from '../Intent';

/** Switches deletion protection on or off. */
export function protectionIntent(
  address: ResourceAddress,
  { uid, enabled }: { uid?: string; enabled: boolean },
): Intent {
  const plan: Intent['plan'] = resource => {
    if (enabled && resource.tree.object.deletion)
      throw coded(
        ConflictError,
        refusal('protecting-while-deleting', { name: address.name }),
      );
    return { action: 'protect', resource, enabled };
  };
  return enabled
    ? {
        action: 'protect',
        authorize: existingResource(address, uid, 'update'),
        touches: { type: 'cluster', refusal: 'protection-needs-direct-write' },
        plan,
      }
    : {
        action: 'unprotect',
        // Lifting it is the first half of a delete.
        authorize: existingResource(address, uid, 'update', 'delete'),
        touches: { type: 'own-object' },
        plan,
      };
}
