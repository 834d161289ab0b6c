import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  isJsonObject,
  jsonObject,
  linksOf,
  requestInputs,
  resourceKey,
  templateNames,
  updateRequest,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { example } from '../example';
import { addressOf, addressSchema, parseInput } from '../inputs';
import { emitOutputs, outputSchema, reportWrite } from '../outputs';
import { rethrowForTask, type PortalAccess } from '../portalAccess';
import { grantTaskForLaterWait } from '../taskGrant';

const id = templateNames.update;

/** RFC 7386, on maps so that no key is special. */
function mergePatch(
  target: JsonValue | undefined,
  patch: JsonValue,
): JsonValue {
  if (!isJsonObject(patch)) return patch;
  const merged = new Map(Object.entries(isJsonObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else if (value !== undefined)
      merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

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
      input: z =>
        addressSchema(z)
          .merge(
            requestInputs(z).pick({
              components: true,
              system: true,
              expiresAt: true,
            }),
          )
          .extend({
            spec: z
              .record(z.unknown())
              .optional()
              .describe(
                'A JSON merge patch: objects are merged, lists replaced, and null removes a field',
              ),
          }),
      output: outputSchema,
    },
    async handler(ctx) {
      const { input, signal } = ctx;
      const { components, system, expiresAt } = input;
      const address = addressOf(input);
      const client = portal.asInitiator(ctx);
      const outputs = await ctx.checkpoint({
        key: resourceKey(address),
        async fn() {
          const read = await client
            .getResource({ params: address, signal })
            .catch(rethrowForTask);
          const { uid, spec: base } = read;
          const spec = mergePatch(
            base,
            parseInput(jsonObject, input.spec ?? {}),
          );
          const result = await client
            .updateResource({
              params: address,
              body: parseInput(updateRequest, {
                uid,
                base,
                spec,
                components,
                system,
                expiresAt,
                baseLinks: linksOf(read),
                baseMaskedVersions: read.maskedVersions,
              }),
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
