import type { KubeApi } from '../../../kube/KubeApi';
import { hasStatus } from '../../../kube/KubeError';
import { FieldConflictError } from '../../../model/errors';
import { SECRETS } from '../../../model/kinds';
import type { KubeObject } from '../../../model/kubeObject';
import type { Placement } from '../../../model/placement';
import type { PlannedSecret } from '../../../model/secretInputs';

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
      if (!hasStatus(error, 409)) throw error;
      // A repeat of a request that was cut short finds some of its own.
      const existing =
        owner &&
        (await api.get(SECRETS, placement.namespace, name, {
          metadataOnly: true,
        }));
      if (
        !existing?.metadata.ownerReferences?.some(
          ({ uid }) => uid === owner?.metadata.uid,
        )
      ) {
        throw new FieldConflictError([
          {
            path,
            message: `A Secret named ${name} already exists. Choose another name for the resource.`,
          },
        ]);
      }
    }
  }
}
