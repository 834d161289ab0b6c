import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  requestInputs,
  type ObjectName,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z as Zod } from 'zod/v3';
import { previewIdOf } from '../../changes/preview/previewIdOf';
import type { ActionOptions } from './ActionOptions';
import { addressIn, addressInput } from './inputs';
import { READ_ONLY } from './outputs';
import {
  madeOutput,
  madeReply,
  MAKES_CHANGE,
  previewIdInput,
  requirePreviewed,
} from './previewedChange';

function deletionOutput(z: typeof Zod) {
  const object = z.object({ kind: z.string(), name: z.string() });
  return z.object({
    previewId: z.string().describe('For delete-resource'),
    deleted: z.array(object),
    orphaned: z
      .array(object.extend({ externalName: z.string().optional() }))
      .describe('Parts whose cloud resource stays'),
    blockers: z
      .array(
        z.object({
          usage: object,
          protects: object,
          reason: z.string().optional(),
        }),
      )
      .describe('Usages that protect it or a part'),
    dependents: z.array(z.string()).describe('What uses it, as entity refs'),
    policies: z
      .array(
        z.object({
          effect: z.string().describe('warn, approve or deny'),
          message: z.string(),
          approvers: z.array(z.string()).optional(),
        }),
      )
      .optional(),
    warnings: z.array(z.string()).describe('What could not be checked'),
  });
}

const namesOf = (objects: ObjectName[]) =>
  objects.map(({ kind, name }) => `${kind}/${name}`).sort();

export function registerDeleteActions({
  registry,
  dispatcher,
  links,
}: ActionOptions): void {
  async function tryDelete(
    params: ResourceAddress,
    credentials: BackstageCredentials,
  ) {
    const call = { credentials, params };
    const { uid } = await dispatcher.invoke('getResource', call);
    const tried = await dispatcher.invoke('previewDeletion', call);
    const { deleted, orphaned, dependents } = tried;
    const lost = [namesOf(deleted), namesOf(orphaned), [...dependents].sort()];
    return { call, uid, tried, previewId: previewIdOf([uid, ...lost], {}) };
  }

  registry.register({
    name: 'preview-delete',
    title: 'Preview the deletion of infrastructure',
    description:
      'Says what a delete would remove and leave, what depends on the resource, and what would stop the delete. It changes nothing. Show this to the user before delete-resource.',
    attributes: READ_ONLY,
    schema: { input: z => addressInput(z).strict(), output: deletionOutput },
    async action({ input, credentials }) {
      const { tried, previewId } = await tryDelete(
        addressIn(input),
        credentials,
      );
      return { output: { ...tried, previewId } };
    },
  });

  registry.register({
    name: 'delete-resource',
    title: 'Delete infrastructure',
    description:
      "Deletes a resource with its data, as preview-delete has shown, in the caller's name. This cannot be undone. It may wait for approval or become a pull request: follow it with wait-for-resource.",
    attributes: MAKES_CHANGE,
    schema: {
      input: z =>
        addressInput(z)
          .merge(requestInputs(z).pick({ reason: true }))
          .extend(previewIdInput(z, 'preview-delete'))
          .strict(),
      output: madeOutput,
    },
    async action({ input, credentials }) {
      const { call, uid, previewId } = await tryDelete(
        addressIn(input),
        credentials,
      );
      requirePreviewed('delete', input.previewId, previewId);
      const query = { uid, reason: input.reason };
      return madeReply(
        await dispatcher.invoke('deleteResource', { ...call, query }),
        links,
      );
    },
  });
}
