import { NotFoundError } from '@backstage/errors';
import type {
  ResourceAddress,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { grantedAccess } from '../access/taskGrants';
import type { TaskGrants } from '../store/TaskGrants';
import { readDetail, type DetailSources } from './detail';
import { listResources } from './list';
import type { PendingRequest } from './listing/Listed';

export type Progress =
  | { type: 'resource'; detail: ResourceDetail }
  | PendingRequest
  | { type: 'absent' };

/**
 * Lets a task outlive its user's token. The resource is read in that user's
 * name, so a namespace that changes hands ends the grant.
 */
export async function getTaskProgress(
  { taskGrants, ...sources }: DetailSources & { taskGrants: TaskGrants },
  scaffolder: Access,
  { task, ...address }: ResourceAddress & { task: string },
): Promise<Progress> {
  const user = await grantedAccess(taskGrants, scaffolder, {
    task,
    ...address,
  });
  try {
    return {
      type: 'resource',
      detail: await readDetail(sources, user, address),
    };
  } catch (error) {
    if (!(error instanceof NotFoundError)) throw error;
    const { rows } = await listResources(sources, user, address);
    return rows.find(row => row.type === 'request') ?? { type: 'absent' };
  }
}
