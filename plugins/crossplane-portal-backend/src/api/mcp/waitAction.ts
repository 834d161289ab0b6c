import { waitGoal } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ActionOptions } from './ActionOptions';
import { addressIn, addressInput } from './inputs';
import { READ_ONLY, resourceOutput } from './outputs';

/** Backstage's CLI gives up on any action after 30 seconds. */
const MAX_SECONDS = 25;

export function registerWaitAction({
  registry,
  dispatcher,
  links,
}: ActionOptions): void {
  registry.register({
    name: 'wait-for-resource',
    title: 'Wait for infrastructure',
    description: `Waits up to ${MAX_SECONDS} seconds until a resource has a health, or is deleted, and none of its changes is open. Otherwise it fails and says what stands in the way. It changes nothing.`,
    attributes: READ_ONLY,
    schema: {
      input: z =>
        addressInput(z)
          .extend({
            until: z
              .string()
              .optional()
              .describe(`${waitGoal.options.join(', ')}. Defaults to ready`),
            change: z
              .string()
              .optional()
              .describe('The id of the one change that must have been applied'),
            timeoutSeconds: z
              .number()
              .min(1)
              .max(MAX_SECONDS)
              .optional()
              .describe(`Defaults to ${MAX_SECONDS}, which is also the most`),
          })
          .strict(),
      output: z =>
        z.object({
          reached: z.string(),
          resource: resourceOutput(z).optional(),
        }),
    },
    async action({ input, credentials }) {
      const { until, change, timeoutSeconds = MAX_SECONDS } = input;
      const { reached, resource } = await dispatcher.invoke('waitForResource', {
        credentials,
        params: addressIn(input),
        query: { until, change, timeoutSeconds },
      });
      return {
        output: {
          reached,
          resource: resource && { ...resource, url: links.resource(resource) },
        },
      };
    },
  });
}
