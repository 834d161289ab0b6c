import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../../../kube/KubeApi';
import { hasStatus } from '../../../kube/KubeError';
import { FieldConflictError } from '../../../model/errors';
import { SECRETS } from '../../../model/kinds';
import type { KubeObject } from '../../../model/kubeObject';
import type { Placement } from '../../../model/placement';
import type { PlannedSecret } from '../../../model/secretInputs';

async function isOwnSecret(
  api: KubeApi,
  { metadata: owner }: KubeObject,
  name: string,
): Promise<boolean> {
  const secret = await api.get(SECRETS, owner.namespace, name, {
    metadataOnly: true,
  });
  return !!secret?.metadata.ownerReferences?.some(
    ({ uid }) => uid === owner.uid,
  );
}

/**
 * Creates the Secrets, or without an owner only checks that they could be. The
 * resource owns them, so they go with it, but does not control them, so they
 * are never revealed.
 */
export async function createSecrets(
  api: KubeApi,
  placement: Placement,
  secrets: PlannedSecret[],
  owner?: KubeObject,
): Promise<void> {
  const { apiVersion, kind } = placement.type;
  const ownerReferences = owner
    ? [{ apiVersion, kind, name: owner.metadata.name, uid: owner.metadata.uid }]
    : [];
  for (const { path, name, key, value } of secrets) {
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name, ownerReferences },
      stringData: { [key]: value },
    };
    try {
      await api.create(SECRETS, placement.namespace, secret, !owner);
    } catch (error) {
      // A repeat finds some of its own, which a full quota refuses before the name is looked at. So does a write whose reply was lost.
      const own =
        owner &&
        (await isOwnSecret(api, owner, name).catch(failure =>
          Promise.reject(hasStatus(error, 409) ? failure : error),
        ));
      if (own) continue;
      if (!hasStatus(error, 409)) throw error;
      throw new FieldConflictError([
        {
          path,
          ...refusal('secret-name-taken', { name }),
        },
      ]);
    }
  }
}
