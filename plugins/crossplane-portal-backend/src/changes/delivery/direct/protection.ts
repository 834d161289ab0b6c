import { setTimeout as sleep } from 'node:timers/promises';
import { ConflictError } from '@backstage/errors';
import {
  annotations,
  PROTECTION_LABEL,
  refusal,
  type ObjectName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../../../kube/KubeApi';
import { hasStatus } from '../../../kube/KubeError';
import { coded } from '../../../model/errors';
import {
  conditionsOf,
  findCondition,
  type KubeObject,
} from '../../../model/kubeObject';
import type { LiveResource } from '../../../model/resource';
import {
  isPortalsUsage,
  protectionUsageOf,
  readProtectionUsage,
} from '../../../queries/protection';
import { applied, dryRunOf } from '../../Outcome';
import type { ProtectPlan } from '../../Plan';
import type { ValidChange } from '../Delivery';

const CONFIRM_MS = 5000;

/** Crossplane acts on a Usage a moment after it is written. */
async function confirmed(
  api: KubeApi,
  ref: ObjectName,
  done: (usage: KubeObject | undefined) => boolean,
): Promise<boolean> {
  for (
    let wait = 50, waited = 0;
    waited < CONFIRM_MS;
    waited += wait, wait *= 1.5
  ) {
    await sleep(wait);
    // The write was made, so a failed read only leaves it unconfirmed.
    if (await readProtectionUsage(api, ref).then(done, () => false))
      return true;
  }
  return false;
}

/** Makes the Usage, unless the portal has made it before. */
async function createUsage(
  api: KubeApi,
  { tree: { ref }, address }: Pick<LiveResource, 'tree' | 'address'>,
  actor: string,
  dryRun: boolean,
): Promise<void> {
  const { type, namespace, name } = protectionUsageOf(ref);

  const { apiVersion, kind } = ref;
  try {
    await api.create(
      type,
      namespace,
      {
        apiVersion: type.apiVersion,
        kind: type.kind,
        metadata: {
          name,
          labels: { [PROTECTION_LABEL]: 'true' },
          annotations: { [annotations.requestedBy]: actor },
        },
        spec: {
          of: { apiVersion, kind, resourceRef: { name: address.name } },
          reason: `Deletion protection, switched on by ${actor}`,
        },
      },
      dryRun,
    );
  } catch (error) {
    if (hasStatus(error, 404))
      throw coded(
        ConflictError,
        refusal('protection-unsupported', {
          cluster: address.cluster,
          kind: type.kind,
        }),
      );
    if (!hasStatus(error, 409)) throw error;
    const existing = await readProtectionUsage(api, ref);
    if (existing && !isPortalsUsage(ref, existing))
      throw coded(
        ConflictError,
        refusal('protection-name-taken', { kind: type.kind, name }),
      );
    if (!existing || existing.metadata.deletionTimestamp)
      throw coded(ConflictError, refusal('protection-switching-off'));
  }
}

/** Whether its deletion has begun since it was read, as by kubectl, which waits for no lock. */
async function isGoing(
  api: KubeApi,
  { placement, object }: Pick<LiveResource, 'placement' | 'object'>,
): Promise<boolean> {
  const { namespace, name, uid } = object.metadata;
  const now = await api.get(placement.type, namespace, name);
  return now?.metadata.uid !== uid || !!now.metadata.deletionTimestamp;
}

async function protect(
  api: KubeApi,
  resource: Pick<LiveResource, 'tree' | 'address' | 'placement' | 'object'>,
  actor: string,
): Promise<string[]> {
  const { ref } = resource.tree;
  await createUsage(api, resource, actor, false);
  const enforced = await confirmed(
    api,
    ref,
    usage =>
      findCondition(conditionsOf(usage?.json ?? {}), 'Ready')?.status ===
      'True',
  );
  if (await isGoing(api, resource).catch(() => false)) {
    await unprotect(api, ref);
    throw coded(
      ConflictError,
      refusal('deleted-before-protection', { name: resource.address.name }),
    );
  }
  return enforced
    ? []
    : [
        'Crossplane has not confirmed the protection yet. Until it does, only the portal refuses to delete the resource.',
      ];
}

async function unprotect(api: KubeApi, ref: ObjectName): Promise<string[]> {
  const usage = await readProtectionUsage(api, ref);
  if (!usage || !isPortalsUsage(ref, usage)) return [];
  await api
    .delete(protectionUsageOf(ref).type, usage, 'Background')
    .catch(error => {
      if (!hasStatus(error, 404)) throw error;
    });
  const gone = await confirmed(
    api,
    ref,
    found => found?.metadata.uid !== usage.metadata.uid,
  );
  return gone ? [] : ['Crossplane has not lifted the protection yet.'];
}

/** Makes or removes the portal's own Usage of a resource, whose object stays as it is. */
export function directProtection(
  api: KubeApi,
  { resource, enabled }: ProtectPlan,
  requester: string,
): ValidChange {
  return {
    async dryRun() {
      if (enabled) await createUsage(api, resource, requester, true);
      return dryRunOf(resource);
    },
    deliver: async () =>
      applied(
        resource,
        await (enabled
          ? protect(api, resource, requester)
          : unprotect(api, resource.tree.ref)),
      ),
  };
}
