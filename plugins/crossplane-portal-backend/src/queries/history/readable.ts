import { ServiceUnavailableError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { isRequester } from '../../access/history';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import { coded } from '../../model/errors';
import type { ActivityRecord } from '../../model/history/records';
import { scopeOf } from '../../store/activity/rows';
import { readableInCluster } from '../cost/readableInCluster';

export const ownersUnknown = ({ name }: Pick<Cluster, 'name'>) =>
  refusal('owners-unknown', { cluster: name });

export function requireOwnersKnown(cluster: Cluster | undefined): void {
  if (cluster && !cluster.owners.known)
    throw coded(ServiceUnavailableError, ownersUnknown(cluster));
}

/** Whether the cluster has the last word on who reads its history, and cannot be asked. */
export const cannotSayWhoReads = (cluster: Cluster | undefined) =>
  !!cluster?.config.impersonation &&
  cluster.reachability.status.state !== 'connected';

export const readersUnknown = ({ name }: Pick<Cluster, 'name'>) =>
  `The cluster ${name} cannot be asked what you may read, so its history is left out, but for the changes that are yours to decide.`;

/** Where the portal impersonates, the cluster's RBAC has the last word on who reads a resource, and so its history. */
export async function readableEntries(
  index: PortalIndex,
  access: Access,
  records: ActivityRecord[],
): Promise<ActivityRecord[]> {
  const judges = new Map(
    index.clusters.map(one => [one, readableInCluster(one, access.caller)]),
  );
  const readable: ActivityRecord[] = [];
  for (const record of records) {
    const cluster = index.findCluster(record.cluster);
    const xrd = cluster?.definitions.xrd(record.offering);
    const isReadable =
      !cluster?.config.impersonation ||
      access.isIn(scopeOf(record).approvers) ||
      (record.type === 'change' && isRequester(access, record)) ||
      (xrd
        ? (await judges.get(cluster)?.(xrd, [{ summary: record }]))?.length
        : access.can('platform', { cluster: cluster.name }));
    if (isReadable) readable.push(record);
  }
  return readable;
}
