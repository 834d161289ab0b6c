import {
  NO_NAMESPACE,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Caller } from '../../access/Access';
import { apiFor } from '../../access/impersonation';
import type { Cluster } from '../../index/Cluster';
import { groupOf } from '../../model/kinds';
import type { Xrd } from '../../model/xrd';
import { PortalRbac } from '../setup/rbac';

/**
 * Where the portal impersonates, the cluster's RBAC decides who may read a resource, and so who may
 * know its cost and its history. Those are shared among callers, so here the cluster is asked outright.
 */
export function readableInCluster(
  cluster: Pick<Cluster, 'portalApi' | 'config'>,
  caller: Caller,
): <Item extends { summary: ResourceAddress }>(
  xrd: Xrd,
  resources: Item[],
) => Promise<Item[]> {
  if (!cluster.config.impersonation) return async (_, resources) => resources;
  const rbac = new PortalRbac(apiFor(cluster, caller));
  return async (xrd, resources) => {
    const readable = [];
    for (const resource of resources) {
      const { namespace, name } = resource.summary;
      const scoped = namespace === NO_NAMESPACE ? undefined : namespace;
      const type = (scoped && xrd.claim) || xrd.composite;
      const get = {
        verb: 'get',
        group: groupOf(type.apiVersion),
        resource: type.plural,
      };
      const allowed =
        (await rbac.allow(get)) ||
        (await rbac.allow({ ...get, namespace: scoped })) ||
        (await rbac.allow({ ...get, namespace: scoped, name }));
      if (allowed) readable.push(resource);
    }
    return readable;
  };
}
