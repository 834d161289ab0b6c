import { toError } from '@backstage/errors';
import {
  annotations,
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../../../kube/KubeApi';
import { hasStatus, isUnconfirmed } from '../../../kube/KubeError';
import { coded, UnconfirmedError } from '../../../model/errors';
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

interface Created {
  object: KubeObject;
  warnings: string[];
  /** Whether another sending made it, and may have told its caller so. */
  earlier?: true;
}

async function send(
  api: KubeApi,
  plan: CreatePlan,
  dryRun: boolean,
): Promise<Created> {
  const { type, namespace } = plan.location.placement;
  try {
    return await api.create(type, namespace, plan.manifest, dryRun);
  } catch (error) {
    if (isUnconfirmed(error)) {
      // Not finding it proves nothing, since the write may still be on its way.
      const object = await findEarlier(api, plan).catch(() => undefined);
      if (object) return { object, warnings: [] };
    }
    // A quota is checked before the name is, so one that an earlier sending filled answers 403.
    if (!hasStatus(error, 409) && !hasStatus(error, 403)) throw error;
    const object = await findEarlier(api, plan);
    if (object) return { object, warnings: [], earlier: true };
    throw hasStatus(error, 409) ? nameTaken(plan.location) : error;
  }
}

/** The object of an earlier sending. Without one, it checks that the Secrets could be made. */
async function findEarlierOrCheck(api: KubeApi, plan: CreatePlan) {
  // Looked for first, since a quota that the first sending filled would refuse the second.
  const earlier = await findEarlier(api, plan);
  if (earlier) return earlier;
  try {
    await createSecrets(api, plan.location.placement, plan.secrets);
    return undefined;
  } catch (error) {
    return (await findEarlier(api, plan)) ?? Promise.reject(error);
  }
}

function unfinished({ location, scrub }: CreatePlan, cause: unknown): Error {
  return coded(
    UnconfirmedError,
    refusal('create-unfinished', {
      name: location.address.name,
      reason: scrub(toError(cause).message),
    }),
  );
}

/** Creates the resource and the Secrets of its inputs. A repeat of a request finishes what the first sending left undone. */
export async function directCreate(
  cluster: DeliveryCluster,
  plan: CreatePlan,
): Promise<ValidChange> {
  const { callerApi: api } = cluster;
  const { location, manifest, secrets } = plan;
  const { placement } = location;
  const found = await findEarlierOrCheck(api, plan);
  const create = async (dryRun: boolean): Promise<Created> =>
    found
      ? { object: found, warnings: [], earlier: true }
      : send(api, plan, dryRun);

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
      const { object, warnings, earlier } = await create(false);
      try {
        await createSecrets(api, placement, secrets, object);
      } catch (error) {
        // A Secret that may exist needs its owner, and what an earlier sending made is not this one's to delete.
        if (isUnconfirmed(error)) throw unfinished(plan, error);
        if (earlier) throw error;
        await api
          .delete(placement.type, object, 'Background')
          .catch(failure => {
            if (!hasStatus(failure, 404)) throw unfinished(plan, error);
          });
        throw error;
      }
      return applied(liveResourceOf(cluster, location, object), warnings);
    },
  };
}
