import { ConflictError, InputError, NotAllowedError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  namespacedName,
  requestInputs,
  resourceKey,
  templateNames,
  type PortalClient,
  type ResourceAddress,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { example } from '../example';
import { addressOf, addressSchema } from '../inputs';
import {
  approvalsNeededBy,
  emitOutputs,
  outputSchema,
  outputsOf,
  reportWrite,
} from '../outputs';
import { rethrowForTask, hasStatus, type PortalAccess } from '../portalAccess';
import { grantTaskForLaterWait } from '../taskGrant';

const id = templateNames.delete;

async function findResource(
  client: PortalClient,
  params: ResourceAddress,
  signal?: AbortSignal,
): Promise<ResourceDetail | undefined> {
  try {
    return await client.getResource({ params, signal });
  } catch (error) {
    if (!hasStatus(error, 404)) rethrowForTask(error);
    // A misspelt cluster or offering must not pass for a resource that is gone.
    await client.getOffering({ params, signal }).catch(rethrowForTask);
    return undefined;
  }
}

async function dryRunDeletion(
  client: PortalClient,
  resource: ResourceDetail,
  signal?: AbortSignal,
): Promise<string> {
  const label = namespacedName(resource);
  if (!resource.allowed.delete)
    throw new NotAllowedError(
      resource.readOnlyReason ?? `You may not delete ${label}.`,
    );
  const {
    deleted,
    blockers,
    policies = [],
  } = await client
    .previewDeletion({ params: resource, signal })
    .catch(rethrowForTask);
  if (blockers.length) {
    const usages = blockers.map(({ usage }) => `${usage.kind} ${usage.name}`);
    throw new ConflictError(`${label} is protected by ${usages.join(', ')}.`);
  }
  const denial = policies.find(({ effect }) => effect === 'deny');
  if (denial) throw new InputError(denial.message);
  return [
    `This would delete ${deleted.map(({ kind, name }) => `${kind} ${name}`).join(', ')}`,
    ...approvalsNeededBy(policies),
  ].join('\n');
}

export function deleteAction(portal: PortalAccess) {
  return createTemplateAction({
    id,
    description:
      'Deletes a resource and what it composed, as the user who started the task. One that is already gone is no error.',
    examples: [
      example('Delete a picked database', id, {
        resource: '${{ parameters.database }}',
      }),
    ],
    supportsDryRun: true,
    schema: {
      input: z =>
        addressSchema(z).merge(requestInputs(z).pick({ reason: true })),
      output: outputSchema,
    },
    async handler(ctx) {
      const { signal, logger } = ctx;
      const address = addressOf(ctx.input);
      const key = resourceKey(address);
      const client = portal.asInitiator(ctx);
      const resource = await findResource(client, address, signal);
      // A retry must not delete a new resource that has taken the name meanwhile.
      const uid = await ctx.checkpoint({ key, fn: () => resource?.uid ?? '' });

      if (!resource || resource.uid !== uid) {
        logger.warn(
          `There is nothing to delete: ${namespacedName(address)} is gone, or never existed`,
        );
      } else if (ctx.isDryRun) {
        logger.info(await dryRunDeletion(client, resource, signal));
      } else {
        await grantTaskForLaterWait(portal, ctx, address);
        const result = await client
          .deleteResource({
            params: address,
            query: { uid, reason: ctx.input.reason },
            signal,
          })
          .catch(error =>
            hasStatus(error, 404) ? undefined : rethrowForTask(error),
          );
        if (result) {
          emitOutputs(ctx, reportWrite(ctx, portal.links, address, result));
          return;
        }
      }
      emitOutputs(ctx, outputsOf(portal.links, address));
    },
  });
}
