/*
 * Deletion protection is a Usage that the portal made, under a name that
 * follows from the resource's.
 */
import { createHash } from 'node:crypto';
import {
  PROTECTION_LABEL,
  type ObjectName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../kube/KubeApi';
import { hasStatus } from '../kube/KubeError';
import { objectKey } from '../model/kinds';
import type { KubeObject } from '../model/kubeObject';
import { CLUSTER_USAGES, readUsage, USAGES } from '../model/usage';

/** Where the portal's own Usage of a resource is. The name has no UID in it, so it survives a restore from backup. */
export function protectionUsageOf(ref: ObjectName) {
  const digest = createHash('sha256').update(objectKey(ref)).digest('hex');
  return {
    type: ref.namespace ? USAGES : CLUSTER_USAGES,
    namespace: ref.namespace,
    name: `protect-${ref.name.slice(0, 40).replaceAll('.', '-')}-${digest.slice(0, 8)}`,
  };
}

export function readProtectionUsage(
  api: KubeApi,
  ref: ObjectName,
): Promise<KubeObject | undefined> {
  const { type, namespace, name } = protectionUsageOf(ref);
  return api.get(type, namespace, name);
}

/** Anyone could have made a Usage of that name. */
export function isPortalsUsage(ref: ObjectName, usage: KubeObject): boolean {
  const { of } = readUsage(usage, protectionUsageOf(ref).type);
  return (
    usage.metadata.labels?.[PROTECTION_LABEL] === 'true' &&
    !!of &&
    objectKey(of) === objectKey(ref)
  );
}

/** Read afresh, so that it holds from the moment it is switched on, on every replica. */
export async function isProtected(
  portalApi: KubeApi,
  ref: ObjectName,
): Promise<boolean> {
  const usage = await readProtectionUsage(portalApi, ref).catch(error => {
    // A portal that may not read Usages has made none.
    if (!hasStatus(error, 403)) throw error;
  });
  return (
    !!usage && !usage.metadata.deletionTimestamp && isPortalsUsage(ref, usage)
  );
}
