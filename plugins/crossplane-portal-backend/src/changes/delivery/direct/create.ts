import {
  annotations,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../../../kube/KubeApi';
import { hasStatus } from '../../../kube/KubeError';
import { objectAt, stringAt, type KubeObject } from '../../../model/kubeObject';
import { redactSpec } from '../../../model/redaction';
import { liveResourceOf } from '../../../queries/readResource';
import { nameTaken } from '../../fieldErrors';
import { applied } from '../../Outcome';
import type { CreatePlan } from '../../Plan';
import type { DeliveryCluster, ValidChange } from '../Delivery';
import { createSecrets } from './inputSecrets';

/** The object that an earlier sending of the same request created. */
async function findEarlier(
  api: KubeApi,
  { location: { placement, address }, manifest }: CreatePlan,
): Promise<KubeObject | undefined> {
  const wanted = (key: string) =>
    stringAt(manifest, 'metadata', 'annotations', key);
  if (!wanted(annotations.requestId)) return undefined;
  const existing = await api.get(
    placement.type,
    placement.namespace,
    address.name,
  );
  const same = [annotations.requestId, annotations.requestedBy].every(
    key => existing?.metadata.annotations?.[key] === wanted(key),
  );
  return same && !existing?.metadata.deletionTimestamp ? existing : undefined;
}

async function send(api: KubeApi, plan: CreatePlan, dryRun: boolean) {
  const { type, namespace } = plan.location.placement;
  try {
    return await api.create(type, namespace, plan.manifest, dryRun);
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
    const object = await findEarlier(api, plan);
    if (object) return { object, warnings: [] };
    throw nameTaken(plan.location);
  }
}

/** Creates the resource and the Secrets of its inputs. A repeat of a request finishes what the first sending left undone. */
export async function directCreate(
  cluster: DeliveryCluster,
  plan: CreatePlan,
): Promise<ValidChange> {
  const { callerApi: api } = cluster;
  const { location, manifest, secrets } = plan;
  const { placement } = location;
  // Looked for first, since a quota that the first sending filled would refuse the second.
  const earlier = await findEarlier(api, plan);
  if (!earlier) await createSecrets(api, placement, secrets);
  const create = async (dryRun: boolean) =>
    earlier ? { object: earlier, warnings: [] } : send(api, plan, dryRun);

  return {
    async dryRun() {
      const { object, warnings } = await create(true);
      const shown = (json: JsonObject) =>
        redactSpec(objectAt(json, 'spec'), placement.schema);
      return {
        type: 'dry-run',
        manifest: { ...manifest, spec: shown(manifest) },
        defaultedSpec: shown(object.json),
        delivery: { type: 'direct' },
        warnings,
      };
    },
    async deliver() {
      // The resource comes first so that no Secret ever exists without an owner to collect it.
      const { object, warnings } = await create(false);
      try {
        await createSecrets(api, placement, secrets, object);
      } catch (error) {
        if (!earlier) await api.delete(placement.type, object, 'Background');
        throw error;
      }
      return applied(liveResourceOf(cluster, location, object), warnings);
    },
  };
}
