import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { resolveSafeChildPath } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  dryRunResult,
  formatPath,
  isJsonObject,
  REDACTED,
  templateNames,
  toYaml,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { example, EXAMPLE_REQUEST } from '../example';
import { addressOfRequest, requestOf, requestSchema, stepKey } from '../inputs';
import { emitOutputs, outputSchema, reportWrite } from '../outputs';
import { rethrowForTask, type PortalAccess } from '../portalAccess';

const id = templateNames.manifest;

function redactedPaths(value: JsonValue, path: ValuePath = []): ValuePath[] {
  if (typeof value === 'string') return value.includes(REDACTED) ? [path] : [];
  if (Array.isArray(value))
    return value.flatMap((item, i) => redactedPaths(item, [...path, i]));
  if (!isJsonObject(value)) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    redactedPaths(member, [...path, key]),
  );
}

function refuseSecrets(paths: ValuePath[]): void {
  if (!paths.length) return;
  throw new InputError(
    `A manifest is written to be published, so it cannot hold the password-like ${paths.map(formatPath).join(', ')}. Refer to an existing Secret, or use ${templateNames.create}.`,
  );
}

export function manifestAction(portal: PortalAccess) {
  return createTemplateAction({
    id,
    description:
      'Checks a request with a dry run, and writes its YAML into the workspace for a publish action. It creates nothing.',
    examples: [
      example('Write what the form field describes', id, {
        request: '${{ parameters.database }}',
        path: 'deploy/database.yaml',
      }),
      example('Write orders.yaml', id, EXAMPLE_REQUEST),
    ],
    supportsDryRun: true,
    schema: {
      input: z =>
        requestSchema(z).extend({
          path: z
            .string()
            .min(1)
            .optional()
            .describe(
              'The file to write, within the workspace. Defaults to <name>.yaml',
            ),
        }),
      output: z =>
        outputSchema(z).extend({
          path: z.string().describe('The file that was written'),
        }),
    },
    async handler(ctx) {
      const { path: given, ...input } = ctx.input;
      // Once the manifest is published and applied, a second dry run would find the name taken.
      const { yaml, outputs } = await ctx.checkpoint({
        key: stepKey(input),
        async fn() {
          const body = requestOf(input, ctx.secrets);
          refuseSecrets(body.secretInputs?.map(({ path }) => path) ?? []);
          const result = dryRunResult.parse(
            await portal
              .asInitiator(ctx)
              .createResource({
                body,
                query: { dryRun: true },
                signal: ctx.signal,
              })
              .catch(rethrowForTask),
          );
          refuseSecrets(redactedPaths(result.manifest));
          return {
            yaml: toYaml(result.manifest),
            outputs: reportWrite(
              ctx,
              portal.links,
              addressOfRequest(body),
              result,
            ),
          };
        },
      });
      const path = given ?? `${outputs.name}.yaml`;
      const file = resolveSafeChildPath(ctx.workspacePath, path);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, yaml);
      ctx.logger.info(`Wrote ${path}`);
      ctx.output('path', path);
      emitOutputs(ctx, outputs);
    },
  });
}
