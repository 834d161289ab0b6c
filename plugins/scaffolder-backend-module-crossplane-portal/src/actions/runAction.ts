import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  actionInputs,
  actionRequest,
  resourceKey,
  templateNames,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { example } from '../example';
import { addressOf, addressSchema, parseInput } from '../inputs';
import { emitOutputs, outputSchema, reportWrite } from '../outputs';
import { rethrowForTask, type PortalAccess } from '../portalAccess';
import { grantTaskForLaterWait } from '../taskGrant';

const id = templateNames.action;

export function runAction(portal: PortalAccess) {
  return createTemplateAction({
    id,
    description:
      "Runs one of an offering's own actions on a resource, as the user who started the task.",
    examples: [
      example("Rotate a picked database's password", id, {
        resource: '${{ parameters.database }}',
        action: 'rotate-password',
      }),
    ],
    supportsDryRun: true,
    schema: {
      input: z => addressSchema(z).merge(actionInputs(z)),
      output: outputSchema,
    },
    async handler(ctx) {
      const { action, inputs, reason } = ctx.input;
      const address = addressOf(ctx.input);
      const run = async () => {
        const result = await portal
          .asInitiator(ctx)
          .runAction({
            params: { ...address, action },
            body: parseInput(actionRequest, { inputs, reason }),
            query: { dryRun: ctx.isDryRun },
            signal: ctx.signal,
          })
          .catch(rethrowForTask);
        await grantTaskForLaterWait(portal, ctx, address);
        return reportWrite(ctx, portal.links, address, result);
      };
      // An action such as "add 10 GB" must not run again when the task is retried.
      const key = `${resourceKey(address)}/${action}`;
      emitOutputs(ctx, await ctx.checkpoint({ key, fn: run }));
    },
  });
}
