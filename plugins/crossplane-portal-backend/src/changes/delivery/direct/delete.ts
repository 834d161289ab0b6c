import { ConflictError } from '@backstage/errors';
import type { JsonValue } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../../../kube/KubeApi';
import { hasStatus } from '../../../kube/KubeError';
import { annotationEdits, type Edit } from '../../../model/edits';
import { PAUSED } from '../../../model/health/verdict';
import type { KubeObject } from '../../../model/kubeObject';
import type { LiveResource } from '../../../model/resource';
import { requireSameObject } from '../../authorize';
import { explainFailure, retryingLostRaces } from '../../failures';
import { applied, dryRunOf } from '../../Outcome';
import { updateOf, type DeletePlan } from '../../Plan';
import type { ValidChange } from '../Delivery';

const POLICY = 'compositeDeletePolicy';

function explainDenial(
  { address, scrub }: Pick<LiveResource, 'address' | 'scrub'>,
  error: unknown,
): unknown {
  const said =
    hasStatus(error, 409) &&
    /This resource is in-use by .*/s.exec(error.message)?.[0];
  return said
    ? new ConflictError(
        `${address.name} cannot be deleted, since a Usage protects it. ${scrub(said.replace(/\*v\w+\./, ''))}`,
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

/** Deletes in the foreground, so that the resource stays visible until all that it composed has gone. */
async function remove(api: KubeApi, resource: LiveResource): Promise<void> {
  const { placement, object, spec } = resource;
  const setPolicy = (value?: JsonValue) =>
    amend(api, resource, () => [{ path: ['spec', POLICY], value }]);

  // A claim does not own its XR, so it is told in its spec to wait for that.
  const isClaim = placement.shape === 'claim';
  const switched =
    isClaim &&
    spec[POLICY] !== 'Foreground' &&
    !object.metadata.deletionTimestamp;
  if (switched) await setPolicy('Foreground');
  try {
    await api.delete(
      placement.type,
      object,
      isClaim ? 'Background' : 'Foreground',
    );
  } catch (error) {
    // Why the delete failed matters more than whether this could be undone.
    if (switched) await setPolicy(spec[POLICY]).catch(() => {});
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
