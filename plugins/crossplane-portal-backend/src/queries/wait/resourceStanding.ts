/*
 * Whether a resource is as a wait wants it, and is known to be so since its last change.
 */
import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  type Refusal,
  type ResourceAddress,
  type WaitGoal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterAsCaller } from '../../access/impersonation';
import { coded } from '../../model/errors';
import { isSettled } from '../../model/health/health';
import { placementOf } from '../../model/placement';
import type { LiveResource } from '../../model/resource';
import { objectsOf } from '../../model/tree';
import type { HealthHistory } from '../../store/HealthHistory';
import { explain } from '../explain';
import { typeOf } from '../visibleTree';
import type { Standing } from './standing';

const READS_AT_ONCE = 10;

const pending = (why: Refusal): Standing => ({
  type: 'pending',
  why: () => why,
});
const NOT_CURRENT = pending(refusal('wait-not-current'));

/** Each kind has a watch of its own, so the index can lack the change to a part that a fresh XR already reports as made. */
async function hasCurrentParts(
  { portalApi, objects }: ClusterAsCaller,
  { tree }: LiveResource,
): Promise<boolean> {
  const parts = objectsOf(tree).slice(1);
  while (parts.length) {
    const current = await Promise.all(
      parts.splice(0, READS_AT_ONCE).map(async part => {
        const type = typeOf(objects, part);
        if (!type || part.generation === undefined) return true;
        const fresh = await portalApi.get(type, part.namespace, part.name, {
          metadataOnly: true,
        });
        return fresh?.metadata.generation === part.generation;
      }),
    );
    if (current.includes(false)) return false;
  }
  return true;
}

export async function standingOfResource(
  cluster: ClusterAsCaller,
  history: Pick<HealthHistory, 'sinceOf'>,
  resource: LiveResource,
  until: WaitGoal,
): Promise<Standing> {
  const { summary, tree } = resource;
  const { health } = summary;
  if (summary.stale) return NOT_CURRENT;
  if (health === until) {
    const isFinal =
      until !== 'ready' ||
      (isSettled(tree) && (await hasCurrentParts(cluster, resource)));
    return isFinal
      ? { type: 'reached', resource: summary }
      : pending(refusal('wait-parts-behind'));
  }

  async function why() {
    const { cause } = await explain(cluster, history, resource);
    return cause
      ? refusal('wait-health-with-cause', { health, cause: cause.message })
      : refusal('wait-health', { health });
  }
  // A failure is no reason to give up: parts often fail for a while as they come up.
  const staysSo =
    health === 'deleting'
      ? until !== 'deleted'
      : health === 'paused' && until !== 'deleted' && until !== 'deleting';
  return staysSo
    ? { type: 'hopeless', why: await why() }
    : { type: 'pending', why };
}

/** For a resource that was not found. It counts as deleted only where the portal would see it and its parts. */
export function standingOfAbsence(
  cluster: ClusterAsCaller,
  address: ResourceAddress,
): Standing {
  const { offering, namespace } = address;
  const xrd = cluster.definitions.xrd(offering);
  if (!xrd || !placementOf(xrd, namespace) || !cluster.owners.covers(namespace))
    throw coded(NotFoundError, refusal('offering-not-served', address));
  return cluster.offerings.synced.has(offering)
    ? { type: 'reached' }
    : NOT_CURRENT;
}
