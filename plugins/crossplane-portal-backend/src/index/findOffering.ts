import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  type OfferingAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { clusterUnavailable, coded } from '../model/errors';
import type { Xrd } from '../model/xrd';
import type { Cluster } from './Cluster';
import type { PortalIndex } from './PortalIndex';

export const noSuchOffering = ({ cluster, offering }: OfferingAddress) =>
  coded(NotFoundError, refusal('no-such-offering', { cluster, offering }));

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
  throw clusterUnavailable(
    cluster.reachability.status.problems[0],
    refusal('cluster-connecting', { cluster: cluster.name }),
  );
}
