import type { ResourceAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalIndex } from '../../index/PortalIndex';
import { objectAt } from '../../model/kubeObject';
import { placementOf } from '../../model/placement';
import { scrubberOf, secretValuesIn } from '../../model/redaction';

export type Remark = { comment?: string };

/** A decision does not wait for a cluster that is out of reach. */
async function passwordsOf(
  index: Pick<PortalIndex, 'findCluster'>,
  address: ResourceAddress,
): Promise<string[]> {
  const cluster = index.findCluster(address.cluster);
  const xrd = cluster?.definitions.xrd(address.offering);
  const placement = xrd && placementOf(xrd, address.namespace);
  if (!cluster || !placement) return [];
  const object = await cluster.portalApi
    .get(placement.type, placement.namespace, address.name)
    .catch(() => undefined);
  return secretValuesIn(objectAt(object?.json, 'spec'), placement.schema);
}

/** A comment as it may be stored: without the passwords that the resource has, or any in a URL. */
export async function maskedRemark(
  index: Pick<PortalIndex, 'findCluster'>,
  address: ResourceAddress,
  { comment }: Remark,
): Promise<Remark> {
  return comment
    ? { comment: scrubberOf(await passwordsOf(index, address))(comment) }
    : {};
}
