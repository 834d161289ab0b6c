import type {
  ClusterStatus,
  EndpointPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import type { PortalIndex } from '../index/PortalIndex';

export function visibleStatus(
  access: Access,
  status: ClusterStatus,
): ClusterStatus | undefined {
  const cluster = status.name;
  if (!access.can('list', { cluster })) return undefined;
  return {
    ...status,
    offerings: status.offerings?.filter(offering =>
      access.can('list', { cluster, offering }),
    ),
  };
}

export function visibleClusters(
  index: PortalIndex,
  access: Access,
): ClusterStatus[] {
  return index.clusters.flatMap(
    ({ reachability }) => visibleStatus(access, reachability.status) ?? [],
  );
}

export function getCaller(
  index: PortalIndex,
  access: Access,
): EndpointPart<'getCaller', 'response'> {
  return {
    ref: access.caller.ref,
    groups: access.caller.claims.filter(ref => ref.startsWith('group:')),
    platformClusters: index.clusters
      .map(({ name }) => name)
      .filter(cluster => access.can('platform', { cluster })),
  };
}
