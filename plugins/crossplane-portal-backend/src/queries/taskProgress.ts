import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  resourceKey,
  type ResourceAddress,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { grantedAccess } from '../access/taskGrants';
import { coded } from '../model/errors';
import type { ChangeRecord } from '../model/history/records';
import type { TaskGrants } from '../store/TaskGrants';
import { readDetail, type DetailSources } from './detail';
import { findChange, type HistorySources } from './history/shown';
import { listResources } from './list';
import type { PendingRequest } from './listing/Listed';

type Found =
  | { type: 'resource'; detail: ResourceDetail }
  | PendingRequest
  | { type: 'absent' };

export interface Progress {
  found: Found;
  change?: ChangeRecord;
}

async function find(
  sources: DetailSources,
  user: Access,
  address: ResourceAddress,
): Promise<Found> {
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

/**
 * Lets a task outlive its user's token. The resource is read in that user's
 * name, so a namespace that changes hands ends the grant.
 */
export async function getTaskProgress(
  sources: DetailSources & HistorySources & { taskGrants: TaskGrants },
  scaffolder: Access,
  { task, ...address }: ResourceAddress & { task: string },
  { change: id }: { change?: string },
): Promise<Progress> {
  const user = await grantedAccess(sources.taskGrants, scaffolder, {
    task,
    ...address,
  });
  // Read first, so that the resource is no older than a change that has been applied.
  const [change] = id
    ? [await findChange(sources, user, id)]
    : await sources.activity.latestChanges(
        address,
        { actor: user.caller.ref },
        1,
      );
  if (change && resourceKey(change) !== resourceKey(address))
    throw coded(
      NotFoundError,
      refusal('change-of-another-resource', {
        id: change.id,
        name: address.name,
      }),
    );
  // Another replica may have opened its pull request a moment ago.
  if (change?.state === 'proposed') await sources.listing.refresh();
  return { change, found: await find(sources, user, address) };
}
