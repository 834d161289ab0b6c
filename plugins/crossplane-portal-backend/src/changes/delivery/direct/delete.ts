import { ConflictError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../../../kube/KubeApi';
import { hasStatus } from '../../../kube/KubeError';
import { annotationEdits, type Edit } from '../../../model/edits';
import { coded } from '../../../model/errors';
import { PAUSED } from '../../../model/health/verdict';
import type { KubeObject } from '../../../model/kubeObject';
import type { LiveResource } from '../../../model/resource';
import { requireSameObject } from '../../authorize';
import { explainFailure, retryingLostRaces } from '../../failures';
import { applied, dryRunOf } from '../../Outcome';
import { updateOf, type DeletePlan } from '../../Plan';
import type { ValidChange } from '../Delivery';

function explainDenial(
  { address, scrub }: Pick<LiveResource, 'address' | 'scrub'>,
  error: unknown,
): unknown {
  const said =
    hasStatus(error, 409) &&
    /This resource is in-use by .*/s.exec(error.message)?.[0];
  return said
    ? coded(
        ConflictError,
        refusal('delete-refused-by-usage', {
          name: address.name,
          message: scrub(said.replace(/\*v\w+\./, '')),
        }),
      )
    : error;
}

/** Patches the resource as it is by now. One that has gone, before the read or after it, needs no patch. */
function amend(
  api: KubeApi,
  resource: LiveResource,
  editsFor: (object: KubeObject) => Edit[],
): Promise<void> {
  const { placement, address, summary } = resource;
  return retryingLostRaces(async () => {
    const object = await api.get(
      placement.type,
      placement.namespace,
      address.name,
    );
    if (!object) return;
    requireSameObject(object, summary.uid);
    const edits = editsFor(object);
    if (!edits.length) return;
    await api.patch(placement.type, object, edits).catch(error => {
      if (!hasStatus(error, 404))
        throw explainFailure(updateOf(resource, edits), error);
    });
  });
}

/**
 * Names no propagation policy, so the platform's own holds. In the foreground, the garbage
 * collector removes a ProviderConfigUsage before its managed resource has gone.
 */
async function remove(api: KubeApi, resource: LiveResource): Promise<void> {
  try {
    await api.delete(resource.placement.type, resource.object);
  } catch (error) {
    throw explainDenial(resource, error);
  }

  // A paused resource would keep its finalizer. It is resumed afterwards, so that a refused delete changes nothing.
  await amend(api, resource, live =>
    live.metadata.annotations?.[PAUSED] === 'true'
      ? annotationEdits(live, { [PAUSED]: undefined })
      : [],
  ).catch(error => {
    // Otherwise this only looked for a pause since the read, and the delete stands.
    if (resource.tree.object.paused) throw error;
  });
}

export function directDelete(
  api: KubeApi,
  { resource }: DeletePlan,
): ValidChange {
  return {
    // The API server is not asked: a dry-run DELETE that a Usage denies can make Crossplane delete for real later.
    dryRun: async () => dryRunOf(resource),
    async deliver() {
      await remove(api, resource);
      return applied({
        ...resource,
        summary: { ...resource.summary, health: 'deleting' },
      });
    },
  };
}
