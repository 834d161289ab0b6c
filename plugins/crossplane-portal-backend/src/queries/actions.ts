import type { OfferingAction } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { isOfferedTo } from '../access/publishing';
import { targetIn } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import {
  offeredAction,
  type ActionSubject,
} from '../model/offering/actionEffect';
import type { LiveResource } from '../model/resource';

export const actionSubjectOf = ({
  address: { name },
  spec,
  placement: { schema },
}: LiveResource): ActionSubject => ({ name, spec, schema });

/** The offering's actions that a caller could use on a resource now. A read-only one can still lead to a request. */
export function actionsFor(
  cluster: Pick<Cluster, 'name' | 'owners' | 'definitions'>,
  access: Access,
  resource: LiveResource,
  mayUpdate: boolean,
): OfferingAction[] | undefined {
  const { address, xrd, tree } = resource;
  function mayRequest(offering: string): boolean {
    const target = cluster.definitions.xrd(offering)?.summary;
    return (
      target?.namespaced === xrd.summary.namespaced &&
      isOfferedTo(access, target) &&
      access.can('create', targetIn(cluster, offering, address.namespace))
    );
  }
  if (tree.object.deletion || tree.object.gone) return undefined;
  const actions = xrd.actions
    .filter(({ request }) =>
      request ? mayRequest(request.offering) : mayUpdate,
    )
    .flatMap(action => offeredAction(action, actionSubjectOf(resource)) ?? []);
  return actions.length ? actions : undefined;
}
