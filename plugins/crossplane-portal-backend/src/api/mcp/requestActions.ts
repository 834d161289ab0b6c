import {
  changeResult,
  dryRunResult,
  formatPath,
  requestInputs,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { StatusError } from '../../model/errors';
import type { ActionOptions } from './ActionOptions';
import {
  addressOutput,
  changeRefIn,
  changeRefOutput,
  previewIn,
  previewOutput,
  READ_ONLY,
  resourceOutput,
  verdictOutput,
} from './outputs';

export function registerRequestActions({
  registry,
  dispatcher,
  links,
}: ActionOptions): void {
  registry.register({
    name: 'validate-resource',
    title: 'Validate a request for infrastructure',
    description:
      'Has the cluster judge a request in a dry run, and creates nothing. Gives the manifest, the defaults and the parts that it would get, or what is wrong field by field.',
    attributes: READ_ONLY,
    schema: {
      input: z => requestInputs(z).strict(),
      output: z =>
        verdictOutput(z).extend({
          valid: z.boolean(),
          errors: z.array(z.object({ field: z.string(), message: z.string() })),
          warnings: z.array(z.string()),
          manifest: z.record(z.unknown()).optional(),
          defaultedSpec: z
            .record(z.unknown())
            .optional()
            .describe('The spec as the cluster would store it'),
          preview: previewOutput(z),
        }),
    },
    async action({ input, credentials }) {
      try {
        const result = dryRunResult.parse(
          await dispatcher.invoke('createResource', {
            credentials,
            body: input,
            query: { dryRun: 'true' },
          }),
        );
        return {
          output: {
            valid: true,
            errors: [],
            ...result,
            preview: previewIn(result),
          },
        };
      } catch (error) {
        if (!(error instanceof StatusError) || !error.fieldErrors) throw error;
        const errors = error.fieldErrors.map(({ path, message }) => ({
          field: formatPath(path),
          message,
        }));
        return { output: { valid: false, errors, warnings: [] } };
      }
    },
  });

  registry.register({
    name: 'create-resource',
    title: 'Request infrastructure',
    description:
      "Creates real infrastructure, which may cost money, in the caller's name; where delivery is by Git, it opens a pull request, and it may have to wait for approval. It never overwrites and does not wait: follow it with get-change and explain-resource.",
    attributes: { readOnly: false, idempotent: false, destructive: false },
    schema: {
      input: z =>
        requestInputs(z)
          .extend({
            requestId: z
              .string()
              .optional()
              .describe(
                'Any unique text. A repeat with the same id returns the first result',
              ),
          })
          .strict(),
      output: z =>
        resourceOutput(z)
          .partial()
          .merge(addressOutput(z))
          .extend({
            entityRef: z.string(),
            url: z.string(),
            change: changeRefOutput(z),
            warnings: z.array(z.string()),
            preview: previewOutput(z),
          }),
    },
    async action({ input, credentials }) {
      const result = changeResult.parse(
        await dispatcher.invoke('createResource', { credentials, body: input }),
      );
      return {
        output: {
          ...result,
          // Nothing is being provisioned for a request that waits.
          ...('uid' in result && !result.uid && { health: undefined }),
          url: links.resource(result),
          change: changeRefIn(result, links),
          preview: previewIn(result),
        },
      };
    },
  });
}
