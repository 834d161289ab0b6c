/*
 * Where a cluster is set up for it, the portal's requests for a caller carry
 * that caller's groups, so that the cluster's own RBAC decides too.
 */
import type { Cluster } from '../index/Cluster';
import { KubeApi } from '../kube/KubeApi';
import type { Caller } from './Access';

/** A cluster as one caller reaches it. */
export interface ClusterAsCaller extends Cluster {
  /** Acts in the caller's name where the cluster uses impersonation, and otherwise as the portal. */
  callerApi: KubeApi;
}

/** The API as a caller must use it: through impersonation, where the cluster is set up for that. */
export function apiFor(
  {
    portalApi: api,
    config: { impersonation },
  }: Pick<Cluster, 'portalApi' | 'config'>,
  caller: Caller,
): KubeApi {
  if (!impersonation) return api;
  // One group that the portal may not impersonate fails the whole request, hence the list.
  const groups =
    caller.kind === 'service'
      ? [`service:${caller.ref}`]
      : caller.claims.filter(
          ref =>
            impersonation.groups?.includes(ref) ?? ref.startsWith('group:'),
        );
  return new KubeApi(api.connection, {
    'Impersonate-User': impersonation.user,
    'Impersonate-Group': groups.map(
      ref => `${impersonation.groupPrefix}${encodeURI(ref)}`,
    ),
    'Impersonate-Extra-crossplane-portal.io%2Fuser': encodeURI(caller.ref),
  });
}

export function asCaller(cluster: Cluster, caller: Caller): ClusterAsCaller {
  return { ...cluster, callerApi: apiFor(cluster, caller) };
}
