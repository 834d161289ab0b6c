import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  namespacedName,
  TASK_GRANT_HOURS,
  templateNames,
  type ResourceAddress,
  type TaskProgress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { example } from '../example';
import { addressOf, addressSchema } from '../inputs';
import { emitOutputs, outputSchema, outputsOf } from '../outputs';
import {
  rethrowForTask,
  hasStatus,
  type PortalAccess,
  type StepContext,
} from '../portalAccess';
import {
  describeProgress,
  followProgress,
  hasEndedUnmade,
  isUndelivered,
} from '../progress';
import { grantTask } from '../taskGrant';

const id = templateNames.wait;
const DEFAULT_SECONDS = 600;
const MAX_SECONDS = (TASK_GRANT_HOURS / 2) * 3600;

type Goal = 'ready' | 'deleted';

function checkGoal(
  report: TaskProgress,
  until: Goal,
): 'done' | 'pending' | 'hopeless' {
  const { summary } = report;
  if (isUndelivered(report)) return 'pending';
  if (hasEndedUnmade(report)) return 'hopeless';
  // A review can take days, and a worker is not held for that.
  if (summary?.pullRequest?.state === 'open') return 'done';
  if (until === 'deleted') return summary?.uid ? 'pending' : 'done';
  if (!summary || summary.health === 'deleting') return 'hopeless';
  if (!summary.uid)
    return summary.pullRequest?.state === 'merged' ? 'pending' : 'hopeless';
  const settled = !summary.stale && summary.pullRequest?.state !== 'merged';
  return summary.health === 'ready' && settled ? 'done' : 'pending';
}

async function waitFor(
  portal: PortalAccess,
  ctx: StepContext,
  {
    address,
    until,
    seconds,
    change,
  }: {
    address: ResourceAddress;
    until: Goal;
    seconds: number;
    change?: string;
  },
): Promise<TaskProgress> {
  const label = namespacedName(address);
  // Only a refusal counts. With an expired token, an earlier step may have got the grant already.
  const grantError = await grantTask(portal, ctx, address).catch(error =>
    hasStatus(error, 400, 403, 404) ? rethrowForTask(error) : error,
  );
  const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const signal = AbortSignal.any(
    ctx.signal ? [timeout, ctx.signal] : [timeout],
  );

  let state = 'has not been seen yet';
  try {
    for await (const report of followProgress(
      portal.asService,
      ctx.task.id,
      { address, change },
      signal,
    )) {
      const next = describeProgress(report);
      if (next !== state) ctx.logger.info(`${label} ${next}`);
      state = next;
      if ('outage' in report) continue;
      const verdict = checkGoal(report, until);
      if (verdict === 'done') return report;
      if (verdict === 'hopeless')
        throw new Error(`${label} will not become ${until}: it ${state}`);
    }
  } catch (error) {
    rethrowForTask(hasStatus(error, 403) ? (grantError ?? error) : error);
  }
  if (!timeout.aborted)
    throw new Error(`Stopped waiting for ${label}, as the task was cancelled`);
  throw new Error(
    `${label} is not ${until} after ${seconds} seconds: it ${state}`,
  );
}

export function waitAction(portal: PortalAccess) {
  return createTemplateAction({
    id,
    description:
      'Waits for a resource to be ready, logging its progress, and fails with the cause when time runs out. It waits through an approval, but not for an open pull request.',
    examples: [
      example('Wait for what an earlier step created', id, {
        resource: '${{ steps.create.output.resource }}',
      }),
      example('Wait half an hour for a deletion', id, {
        resource: '${{ steps.delete.output.resource }}',
        until: 'deleted',
        timeoutSeconds: 1800,
      }),
    ],
    supportsDryRun: true,
    schema: {
      input: z =>
        addressSchema(z).extend({
          change: z
            .string()
            .optional()
            .describe(
              "The changeId of an earlier step. Defaults to the user's latest change to the resource, if that waits for approval",
            ),
          until: z
            .enum(['ready', 'deleted'])
            .optional()
            .describe('Defaults to ready'),
          timeoutSeconds: z
            .number()
            .min(1)
            .max(MAX_SECONDS)
            .optional()
            .describe(`Defaults to ${DEFAULT_SECONDS}`),
        }),
      output: outputSchema,
    },
    async handler(ctx) {
      const { until = 'ready', timeoutSeconds: seconds = DEFAULT_SECONDS } =
        ctx.input;
      const address = addressOf(ctx.input);
      if (ctx.isDryRun) {
        ctx.logger.info(
          `This would wait up to ${seconds} seconds for ${namespacedName(address)} to be ${until}`,
        );
        emitOutputs(ctx, outputsOf(portal.links, address));
        return;
      }
      const { summary, change } = await waitFor(portal, ctx, {
        address,
        until,
        seconds,
        change: ctx.input.change || undefined,
      });
      const outputs = outputsOf(portal.links, address, { ...summary, change });
      if (summary?.pullRequest?.state === 'open')
        ctx.logger.warn(
          `Not waiting for the review of ${summary.pullRequest.url}`,
        );
      emitOutputs(ctx, outputs);
    },
  });
}
