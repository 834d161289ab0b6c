import {
  isAmong,
  type ClusterStatus,
  type EndpointPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { isKnownTo } from '../access/publishing';
import { targetIn } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import type { PortalIndex } from '../index/PortalIndex';
import type { RefusedWatch } from '../index/refusedWatches';
import { missingRoleOf } from './setup/missingRole';

type Asked = string | string[];

/** What someone outside the platform team is told of a refused watch, if it affects them. */
function noticeOf(
  access: Access,
  cluster: Pick<Cluster, 'name' | 'owners'>,
  { type, concerns }: RefusedWatch,
  asked: Asked,
): string | undefined {
  const kind = type ? `${type.kind} objects` : 'some objects';
  const refusal = `The portal may not list ${kind}; the platform team must allow that.`;
  if (concerns.type === 'everyone') return refusal;
  if (concerns.type === 'trees') return undefined;
  const { offering, namespaces } = concerns;
  const affected = isAmong(asked, offering)
    ? access.can('list', { cluster: cluster.name, offering })
    : namespaces.some(namespace =>
        access.can('read', targetIn(cluster, offering, namespace)),
      );
  return affected
    ? `${refusal} Until then, they may be missing or out of date.`
    : undefined;
}

/** A cluster's status for one caller, who may have `asked` for the resources of some offerings. */
export function visibleStatus(
  access: Access,
  cluster: Pick<
    Cluster,
    'name' | 'config' | 'definitions' | 'owners' | 'objects' | 'reachability'
  >,
  asked: Asked = [],
): ClusterStatus | undefined {
  const { status, refused } = cluster.reachability;
  const target = { cluster: cluster.name };
  if (!access.can('list', target)) return undefined;
  const visible = {
    ...status,
    offerings: status.offerings?.filter(
      offering =>
        access.can('list', { ...target, offering }) &&
        isKnownTo(access, cluster, offering),
    ),
  };
  if (status.state === 'unreachable') return visible;
  if (access.can('platform', target))
    return { ...visible, missingRole: missingRoleOf(cluster) };
  const notices = refused.flatMap(
    watch => noticeOf(access, cluster, watch, asked) ?? [],
  );
  return { ...visible, problems: [...new Set(notices)] };
}

export function visibleClusters(
  index: PortalIndex,
  access: Access,
  asked?: Asked,
): ClusterStatus[] {
  return index.clusters.flatMap(
    cluster => visibleStatus(access, cluster, asked) ?? [],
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
