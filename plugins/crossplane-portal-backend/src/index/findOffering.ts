import { NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import type { OfferingAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Xrd } from '../model/xrd';
import type { Cluster } from './Cluster';
import type { PortalIndex } from './PortalIndex';

export const noSuchOffering = ({ cluster, offering }: OfferingAddress) =>
  new NotFoundError(`The cluster ${cluster} has no offering named ${offering}`);

/** An offering is missing only on a cluster that answers; elsewhere it is unknown. */
export function findOffering(
  index: PortalIndex,
  address: OfferingAddress,
): { cluster: Cluster; xrd: Xrd } {
  const cluster = index.cluster(address.cluster);
  const xrd = cluster.definitions.xrd(address.offering);
  if (xrd) return { cluster, xrd };
  if (cluster.reachability.status.state === 'connected')
    throw noSuchOffering(address);
  throw new ServiceUnavailableError(
    cluster.reachability.status.problems[0] ??
      `The portal is still connecting to the cluster ${cluster.name}`,
  );
}
