import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  dryRunResult,
  jsonObject,
  patchInputs,
  patchRequestOf,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z as Zod } from 'zod/v3';
import { previewIdOf } from '../../changes/preview/previewIdOf';
import type { ActionOptions } from './ActionOptions';
import { addressInput, addressIn } from './inputs';
import { READ_ONLY } from './outputs';
import {
  madeOutput,
  madeReply,
  MAKES_CHANGE,
  previewIdInput,
  requirePreviewed,
  triedOutput,
  triedReply,
} from './previewedChange';

const editInput = (z: typeof Zod) => addressInput(z).merge(patchInputs(z));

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
    return { call, tried, id: previewIdOf([read.uid, tried.diff], tried) };
  }

  registry.register({
    name: 'preview-edit',
    title: 'Preview an edit of infrastructure',
    description:
      'Says what an edit would change, delete and cost, and who must approve it. It changes nothing. Show this to the user before edit-resource.',
    attributes: READ_ONLY,
    schema: {
      input: z => editInput(z).strict(),
      output: z => triedOutput(z, 'edit-resource'),
    },
    async action({ input, credentials }) {
      const { tried, id } = await tryEdit(input, credentials);
      return triedReply(tried, id);
    },
  });

  registry.register({
    name: 'edit-resource',
    title: 'Edit infrastructure',
    description:
      "Makes an edit that preview-edit has shown, in the caller's name. It can cost money and delete data. It may wait for approval or become a pull request: follow it with get-change.",
    attributes: MAKES_CHANGE,
    schema: {
      input: z =>
        editInput(z).extend(previewIdInput(z, 'preview-edit')).strict(),
      output: madeOutput,
    },
    async action({ input, credentials }) {
      const { call, id } = await tryEdit(input, credentials);
      requirePreviewed('edit', input.previewId, id);
      return madeReply(await dispatcher.invoke('updateResource', call), links);
    },
  });
}
