import { createHash } from 'node:crypto';
import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { ConflictError } from '@backstage/errors';
import {
  canonicalJson,
  changeResult,
  dryRunResult,
  jsonObject,
  patchInputs,
  patchRequestOf,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z as Zod } from 'zod/v3';
import type { ActionOptions } from './ActionOptions';
import { addressInput, addressIn } from './inputs';
import {
  changeRefIn,
  changeRefOutput,
  diffOutput,
  previewIn,
  previewOutput,
  READ_ONLY,
  verdictOutput,
} from './outputs';

const editInput = (z: typeof Zod) => addressInput(z).merge(patchInputs(z));

/** An assistant can only make an edit whose preview it has fetched, and that still does what that showed. */
export function registerEditActions({
  registry,
  dispatcher,
  links,
}: ActionOptions): void {
  async function tryEdit(
    input: Zod.infer<ReturnType<typeof editInput>>,
    credentials: BackstageCredentials,
  ) {
    const params = addressIn(input);
    const read = await dispatcher.invoke('getResource', {
      credentials,
      params,
    });
    const body = patchRequestOf(
      read,
      input,
      jsonObject.parse(input.spec ?? {}),
    );
    const call = { credentials, params, body };
    const tried = dryRunResult.parse(
      await dispatcher.invoke('updateResource', {
        ...call,
        query: { dryRun: 'true' },
      }),
    );
    const { destructive, parts = [] } = tried.preview ?? {};
    const losses = parts.filter(({ action }) => action === 'delete');
    const shown = [read.uid, tried.diff, destructive, losses];
    const previewId = createHash('sha256')
      .update(canonicalJson(JSON.parse(JSON.stringify(shown))))
      .digest('hex')
      .slice(0, 16);
    return { call, tried, previewId };
  }

  registry.register({
    name: 'preview-edit',
    title: 'Preview an edit of infrastructure',
    description:
      'Says what an edit would change, delete and cost, and who must approve it. It changes nothing. Show this to the user before edit-resource.',
    attributes: READ_ONLY,
    schema: {
      input: z => editInput(z).strict(),
      output: z =>
        verdictOutput(z).extend({
          previewId: z.string().describe('For edit-resource'),
          diff: diffOutput(z),
          warnings: z.array(z.string()),
          preview: previewOutput(z),
        }),
    },
    async action({ input, credentials }) {
      const { tried, previewId } = await tryEdit(input, credentials);
      const { diff = [] } = tried;
      return {
        output: { ...tried, previewId, diff, preview: previewIn(tried) },
      };
    },
  });

  registry.register({
    name: 'edit-resource',
    title: 'Edit infrastructure',
    description:
      "Makes an edit that preview-edit has shown, in the caller's name. It can cost money and delete data. It may wait for approval or become a pull request: follow it with get-change.",
    attributes: { readOnly: false, idempotent: false, destructive: true },
    schema: {
      input: z =>
        editInput(z)
          .extend({
            previewId: z
              .string()
              .describe('From preview-edit, for the same inputs'),
          })
          .strict(),
      output: z =>
        z.object({
          change: changeRefOutput(z),
          warnings: z.array(z.string()),
          preview: previewOutput(z),
        }),
    },
    async action({ input, credentials }) {
      const { call, previewId } = await tryEdit(input, credentials);
      if (previewId !== input.previewId)
        throw new ConflictError(
          'This edit is not the one that was previewed, or the resource has changed since. Run preview-edit again.',
        );
      const result = changeResult.parse(
        await dispatcher.invoke('updateResource', call),
      );
      return {
        output: {
          change: changeRefIn(result, links),
          warnings: result.warnings,
          preview: previewIn(result),
        },
      };
    },
  });
}
