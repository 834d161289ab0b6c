import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  jsonObject,
  patchInputs,
  patchRequestOf,
  resourceKey,
  templateNames,
  updateRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { example } from '../example';
import { addressOf, addressSchema, parseInput } from '../inputs';
import { emitOutputs, outputSchema, reportWrite } from '../outputs';
import { rethrowForTask, type PortalAccess } from '../portalAccess';
import { grantTaskForLaterWait } from '../taskGrant';

const id = templateNames.update;

export function updateAction(portal: PortalAccess) {
  return createTemplateAction({
    id,
    description:
      'Changes some fields of a resource and keeps the rest, as the user who started the task.',
    examples: [
      example('Resize a picked database', id, {
        resource: '${{ parameters.database }}',
        spec: { size: '${{ parameters.size }}' },
      }),
    ],
    supportsDryRun: true,
    schema: {
      input: z => addressSchema(z).merge(patchInputs(z)),
      output: outputSchema,
    },
    async handler(ctx) {
      const { input, signal } = ctx;
      const address = addressOf(input);
      const client = portal.asInitiator(ctx);
      const outputs = await ctx.checkpoint({
        key: resourceKey(address),
        async fn() {
          const read = await client
            .getResource({ params: address, signal })
            .catch(rethrowForTask);
          const spec = parseInput(jsonObject, input.spec ?? {});
          const result = await client
            .updateResource({
              params: address,
              body: parseInput(
                updateRequest,
                patchRequestOf(read, input, spec),
              ),
              query: { dryRun: ctx.isDryRun },
              signal,
            })
            .catch(rethrowForTask);
          await grantTaskForLaterWait(portal, ctx, address);
          return reportWrite(ctx, portal.links, address, result);
        },
      });
      emitOutputs(ctx, outputs);
    },
  });
}
