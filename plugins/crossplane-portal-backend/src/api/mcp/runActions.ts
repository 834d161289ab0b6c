import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  actionInputs,
  dryRunResult,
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

const runInput = (z: typeof Zod) => addressInput(z).merge(actionInputs(z));

/** The tools that run an offering's own actions. */
export function registerRunActions({
  registry,
  dispatcher,
  links,
}: ActionOptions): void {
  async function tryAction(
    {
      action,
      inputs,
      reason,
      ...input
    }: Zod.infer<ReturnType<typeof runInput>>,
    credentials: BackstageCredentials,
  ) {
    const address = addressIn(input);
    const { uid, spec } = await dispatcher.invoke('getResource', {
      credentials,
      params: address,
    });
    const params = { ...address, action };
    const call = { credentials, params, body: { uid, inputs, reason } };
    const query = { dryRun: 'true' };
    const tried = dryRunResult.parse(
      await dispatcher.invoke('runAction', { ...call, query }),
    );
    // Not the new values, which differ each time for an action that uses `now`.
    const fields = tried.diff?.map(({ path }) => path);
    const id = previewIdOf([uid, spec, action, inputs, fields], tried);
    return { call, tried, id };
  }

  registry.register({
    name: 'preview-action',
    title: 'Preview an action on infrastructure',
    description:
      "Says what one of a resource's actions, such as rotating a password, would change, delete and cost, and who must approve it. explain-resource lists the actions. It changes nothing. Show this to the user before run-action.",
    attributes: READ_ONLY,
    schema: {
      input: z => runInput(z).strict(),
      output: z => triedOutput(z, 'run-action'),
    },
    async action({ input, credentials }) {
      const { tried, id } = await tryAction(input, credentials);
      return triedReply(tried, id);
    },
  });

  registry.register({
    name: 'run-action',
    title: 'Run an action on infrastructure',
    description:
      "Runs an action that preview-action has shown, in the caller's name. It may wait for approval or become a pull request: follow it with get-change.",
    attributes: MAKES_CHANGE,
    schema: {
      input: z =>
        runInput(z).extend(previewIdInput(z, 'preview-action')).strict(),
      output: madeOutput,
    },
    async action({ input, credentials }) {
      const { call, id } = await tryAction(input, credentials);
      requirePreviewed('action', input.previewId, id);
      return madeReply(await dispatcher.invoke('runAction', call), links);
    },
  });
}
