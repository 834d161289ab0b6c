import { toError } from '@backstage/errors';
import type {
  PolicyMatch,
  ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { existingResource } from '../authorize';
import type { ChangePipeline } from '../ChangePipeline';
import type { Intent } from '../Intent';

/** Deletes a resource and what it composed. */
export function deleteIntent(
  address: ResourceAddress,
  { uid }: { uid?: string },
): Intent {
  return {
    action: 'delete',
    authorize: existingResource(address, uid, 'delete'),
    plan: resource => ({ action: 'delete', resource }),
  };
}

/** Undefined where the caller could not delete it anyway, or no policy has anything to say. */
export async function policiesOnDeletion(
  pipeline: Pick<ChangePipeline, 'judge'>,
  access: Access,
  address: ResourceAddress,
): Promise<PolicyMatch[] | undefined> {
  try {
    const policies = await pipeline.judge(access, deleteIntent(address, {}));
    return policies.length ? policies : undefined;
  } catch (error) {
    const { name } = toError(error);
    if (name === 'NotAllowedError' || name === 'ConflictError')
      return undefined;
    throw error;
  }
}
