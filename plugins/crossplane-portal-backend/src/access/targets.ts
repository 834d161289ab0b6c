import {
  parseResourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../index/Cluster';
import type { PortalIndex } from '../index/PortalIndex';
import type { PermissionTarget } from './permissionRules';

/** For a resource that need not exist. */
export function targetIn(
  cluster: Pick<Cluster, 'name' | 'owners'>,
  offering: string | undefined,
  namespace: string,
): PermissionTarget {
  return {
    cluster: cluster.name,
    offering,
    namespace,
    owners: cluster.owners.of(namespace),
  };
}

export function targetOf({
  summary: { cluster, offering, namespace },
  owners,
}: {
  summary: ResourceAddress;
  owners: string[];
}): PermissionTarget {
  return { cluster, offering, namespace, owners };
}

/** For the permission framework, which asks about a resource by its key. */
export function targetAt(
  index: PortalIndex,
  key: string,
): PermissionTarget | undefined {
  const address = parseResourceKey(key);
  const cluster = address && index.findCluster(address.cluster);
  return cluster && targetIn(cluster, address.offering, address.namespace);
}
