/*
 * A task can outlast its user's token. So while the token is valid, a step has the portal record a
 * grant: that this task may follow this one resource. `wait` then reads as the scaffolder, and sees
 * no more than the grant allows.
 */

import { stringifyError } from '@backstage/errors';
import type { ResourceAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalAccess, StepContext } from './portalAccess';

/** Has the task's user tell the portal that this task may follow a resource, even once their token has expired. */
export async function grantTask(
  portal: PortalAccess,
  ctx: StepContext,
  address: ResourceAddress,
): Promise<void> {
  await portal.asInitiator(ctx).grantTask({
    params: { ...address, task: ctx.task.id },
    signal: ctx.signal,
  });
}

/** For steps that change a resource: a later `wait` may begin too late to get the grant itself. */
export async function grantTaskForLaterWait(
  portal: PortalAccess,
  ctx: StepContext,
  address: ResourceAddress,
): Promise<void> {
  if (ctx.isDryRun) return;
  await grantTask(portal, ctx, address).catch(error =>
    ctx.logger.debug(
      `A later wait will have to ask for access itself: ${stringifyError(error)}`,
    ),
  );
}
