import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  type EndpointPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetIn } from '../access/targets';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import { coded } from '../model/errors';
import type { KubeObject } from '../model/kubeObject';
import { placementOf } from '../model/placement';
import { RESOURCE_QUOTAS, tightestQuota } from '../model/quota';

/** Read on request, as the portal: only a form needs it, and only for its one namespace. */
export async function getQuota(
  index: PortalIndex,
  access: Access,
  address: EndpointPart<'getQuota', 'params'>,
): Promise<EndpointPart<'getQuota', 'response'>> {
  const { offering, namespace } = address;
  access.require(
    'read',
    targetIn(index.cluster(address.cluster), offering, namespace),
  );
  const { cluster, xrd } = findOffering(index, address);
  const placement = placementOf(xrd, namespace);
  if (!placement || !cluster.owners.covers(namespace))
    throw coded(
      NotFoundError,
      refusal('offering-not-served', {
        offering,
        namespace,
        cluster: cluster.name,
      }),
    );
  if (!placement.namespace) return {};
  const quotas: KubeObject[] = [];
  await cluster.portalApi.list(RESOURCE_QUOTAS, { namespace }, quota =>
    quotas.push(quota),
  );
  return { quota: tightestQuota(quotas, placement.type) };
}
