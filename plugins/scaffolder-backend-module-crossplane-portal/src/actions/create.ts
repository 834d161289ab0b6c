import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { templateNames } from '@crossplane-portal/plugin-crossplane-portal-common';
import { example, EXAMPLE_REQUEST } from '../example';
import { addressOfRequest, requestOf, requestSchema, stepKey } from '../inputs';
import { emitOutputs, outputSchema, reportWrite } from '../outputs';
import { rethrowForTask, type PortalAccess } from '../portalAccess';
import { grantTaskForLaterWait } from '../taskGrant';

const id = templateNames.create;

export function createAction(portal: PortalAccess) {
  return createTemplateAction({
    id,
    description:
      'Requests a resource, as the user who started the task. It does not wait for it to be ready.',
    examples: [
      example('Create what the form field describes', id, {
        request: '${{ parameters.database }}',
      }),
      example('Create a database for a component', id, {
        ...EXAMPLE_REQUEST,
        components: ['component:default/orders'],
      }),
    ],
    supportsDryRun: true,
    schema: { input: requestSchema, output: outputSchema },
    async handler(ctx) {
      const outputs = await ctx.checkpoint({
        key: stepKey(ctx.input),
        async fn() {
          const request = requestOf(ctx.input, ctx.secrets);
          const address = addressOfRequest(request);
          const result = await portal
            .asInitiator(ctx)
            .createResource({
              // The id covers a reply that was lost, which the checkpoint cannot.
              body: {
                ...request,
                requestId: `${ctx.task.id}/${ctx.step?.id ?? id}`,
              },
              query: { dryRun: ctx.isDryRun },
              signal: ctx.signal,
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
