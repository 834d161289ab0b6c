/*
 * A template task can outlast its user's token. While the token holds, the task
 * asks for a grant; with that the scaffolder may follow one resource in that
 * user's name.
 */
import { NotAllowedError } from '@backstage/errors';
import {
  refusal,
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import { coded } from '../model/errors';
import type { TaskGrants } from '../store/TaskGrants';
import type { Access } from './Access';
import { targetIn } from './targets';

const SCAFFOLDER = 'plugin:scaffolder';

type TaskAddress = ResourceAddress & { task: string };

/** The resource need not exist: a task may be waiting for it to come or to go. */
export async function grantTask(
  { index, taskGrants }: { index: PortalIndex; taskGrants: TaskGrants },
  access: Access,
  { task, ...address }: TaskAddress,
): Promise<{ expiresAt: string }> {
  const { cluster } = findOffering(index, address);
  access.require(
    'read',
    targetIn(cluster, address.offering, address.namespace),
  );
  const end = await taskGrants.add(task, resourceKey(address), access.caller);
  return { expiresAt: end.toISOString() };
}

/** The access of the user who let a task follow a resource. Only the scaffolder gets it. */
export async function grantedAccess(
  taskGrants: TaskGrants,
  access: Access,
  { task, ...address }: TaskAddress,
): Promise<Access> {
  const { kind, ref } = access.caller;
  if (kind !== 'service' || ref !== SCAFFOLDER)
    throw coded(NotAllowedError, refusal('only-for-scaffolder'));
  const grantor = await taskGrants.find(task, resourceKey(address));
  if (!grantor) throw coded(NotAllowedError, refusal('task-not-granted'));
  return access.as(grantor);
}
