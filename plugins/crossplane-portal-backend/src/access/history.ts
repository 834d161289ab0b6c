/*
 * Who may see an entry of the history, and who may decide on a change.
 */
import { NotAllowedError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  refusal,
  type Approval,
  type Change,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../index/Cluster';
import type { PortalIndex } from '../index/PortalIndex';
import { coded } from '../model/errors';
import {
  isWaiting,
  unapproved,
  type ChangeRecord,
} from '../model/history/records';
import { scopeOf, type Scope } from '../store/activity/rows';
import type { Access, Action } from './Access';

type Clusters = Pick<PortalIndex, 'findCluster'>;

/** Whether the cluster has said that there is no such namespace, and config gives it to nobody. */
export function isNamespaceGone(
  { owners }: Pick<Cluster, 'owners'>,
  namespace: string,
): boolean {
  return (
    namespace !== NO_NAMESPACE &&
    owners.covers(namespace) &&
    owners.namespaces.status.state === 'synced' &&
    !owners.namespaces.get(undefined, namespace) &&
    !owners.of(namespace).length
  );
}

/** It takes the right under the owners of the time and under today's. A namespace that has gone stays with those it had. */
export function canThenAndNow(
  index: Clusters,
  access: Access,
  action: Action,
  { cluster: name, offering, namespace, owners }: Omit<Scope, 'approvers'>,
): boolean {
  const target = { cluster: name, offering, namespace, owners };
  if (!access.can(action, target)) return false;
  const cluster = index.findCluster(name);
  return (
    (!!cluster && isNamespaceGone(cluster, namespace)) ||
    access.can(action, { ...target, owners: cluster?.owners.of(namespace) })
  );
}

export const maySeeScope = (index: Clusters, access: Access, scope: Scope) =>
  access.isIn(scope.approvers) || canThenAndNow(index, access, 'read', scope);

export const isRequester = (access: Access, record: ChangeRecord) =>
  record.origin === 'portal' && record.requestedBy === access.caller.ref;

export function verbOf({ action }: Pick<Change, 'action'>) {
  return action === 'create' || action === 'delete' ? action : 'update';
}

/** A service may be allowed to create and not to read, and must still learn what became of its request. */
export function maySeeChange(
  index: Clusters,
  access: Access,
  record: ChangeRecord,
): boolean {
  return (
    maySeeScope(index, access, scopeOf(record)) ||
    (isRequester(access, record) &&
      canThenAndNow(index, access, verbOf(record), record))
  );
}

function refusalToDecide(access: Access, record: ChangeRecord) {
  const { kind, credentials } = access.caller;
  // A plugin that acts for a user, such as the scaffolder or the MCP server, is named as the actor.
  if (kind !== 'user' || Object(credentials.principal).actor)
    return refusal('decision-needs-person');
  if (isRequester(access, record)) return refusal('decision-on-own-change');
  if (record.expirySetBy?.includes(access.caller.ref))
    return refusal('decision-on-own-expiry');
  const { approvers } = scopeOf(record);
  if (access.isIn(approvers)) return undefined;
  return approvers.length
    ? refusal('decision-for-others', { approvers: approvers.join(', ') })
    : refusal('no-approval-needed');
}

export function requireApprover(access: Access, record: ChangeRecord): void {
  const reason = refusalToDecide(access, record);
  if (reason) throw coded(NotAllowedError, reason);
}

/** The approvals that the caller could give now. */
export function approvalsOpenTo(
  access: Access,
  record: ChangeRecord,
): Approval[] {
  return record.state === 'awaiting-approval' &&
    !refusalToDecide(access, record)
    ? unapproved(record).filter(({ approvers }) => access.isIn(approvers))
    : [];
}

/** Not the requester alone: they may be away, and an expiry has none. */
export function mayWithdrawChange(
  index: Clusters,
  access: Access,
  record: ChangeRecord,
): boolean {
  if (record.pullRequest?.shared && !access.can('rollout', record))
    return false;
  return (
    (isWaiting(record) && isRequester(access, record)) ||
    (canThenAndNow(index, access, 'read', record) &&
      canThenAndNow(index, access, verbOf(record), record))
  );
}
