/*
 * What a step leaves behind: its outputs and its lines in the task's log. The actions share these
 * outputs, so that the `resource` of one step can be the input of the next.
 */

import {
  namespacedName,
  previewText,
  resourceEntityRef,
  resourceKey,
  WAITING_STATES,
  type ChangeRef,
  type PageLinks,
  type PolicyMatch,
  type ResourceAddress,
  type ResourceSummary,
  type WriteResult,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z as Zod } from 'zod/v3';
import type { StepContext } from './portalAccess';

export function outputSchema(z: typeof Zod) {
  return z.object({
    resource: z
      .string()
      .describe('cluster/offering/namespace/name, for the input of that name'),
    name: z.string().describe("The resource's name"),
    namespace: z.string().describe('Its namespace; _ if it is cluster-scoped'),
    entityRef: z.string().describe('The ref of its catalog entity'),
    url: z.string().describe('Its live page'),
    health: z
      .string()
      .optional()
      .describe('Its health, once it is in the cluster'),
    secretName: z
      .string()
      .optional()
      .describe('The name of its connection Secret, once it has one'),
    pullRequestUrl: z
      .string()
      .optional()
      .describe('Where delivery is by Git: the pull request'),
    changeId: z
      .string()
      .optional()
      .describe("The change's id, for the input `change` of a wait"),
    changeState: z
      .string()
      .optional()
      .describe('Such as applied, proposed or awaiting-approval'),
    changeUrl: z.string().optional().describe("The change's page"),
    preview: z
      .string()
      .optional()
      .describe(
        'The parts that the change adds, changes and deletes, in words',
      ),
  });
}

export type Outputs = Zod.infer<ReturnType<typeof outputSchema>>;

export function outputsOf(
  links: PageLinks,
  address: ResourceAddress,
  known: Partial<ResourceSummary> & { change?: ChangeRef } = {},
): Outputs {
  const { uid, health, connectionSecrets, pullRequest, change } = known;
  return {
    resource: resourceKey(address),
    name: address.name,
    namespace: address.namespace,
    entityRef: resourceEntityRef(address),
    url: links.resource(address),
    ...(uid && { health }),
    ...(change && {
      changeId: change.id,
      changeState: change.state,
      changeUrl: links.change(change.id),
    }),
    ...(connectionSecrets?.[0] && { secretName: connectionSecrets[0] }),
    ...(pullRequest?.url &&
      pullRequest.state !== 'closed' && { pullRequestUrl: pullRequest.url }),
  };
}

export function approvalsNeededBy(policies: PolicyMatch[] = []): string[] {
  return policies
    .filter(({ effect }) => effect === 'approve')
    .map(
      ({ approvers = [], message }) =>
        `It would need the approval of ${approvers.join(' or ')}: ${message}`,
    );
}

/** Logs what became of a write, and gives the outputs for it. */
export function reportWrite(
  { logger }: StepContext,
  links: PageLinks,
  address: ResourceAddress,
  result: WriteResult,
): Outputs {
  // Not the key: the log's viewer would turn the XRD's name in it into a link.
  const label = namespacedName(address);
  for (const warning of result.warnings) logger.warn(warning);
  const previewed = result.preview && { preview: previewText(result.preview) };
  if (previewed) logger.info(previewed.preview);
  if ('manifest' in result) {
    for (const line of approvalsNeededBy(result.policies)) logger.warn(line);
    logger.info(`The cluster would accept this for ${label}`);
    return { ...outputsOf(links, address), ...previewed };
  }
  const { change, pullRequest } = result;
  const awaited =
    change && WAITING_STATES.includes(change.state)
      ? `a decision at ${links.change(change.id)}`
      : pullRequest?.url;
  logger.info(
    awaited
      ? `The change to ${label} awaits ${awaited}`
      : `The cluster accepted this for ${label}`,
  );
  return { ...outputsOf(links, address, result), ...previewed };
}

export function emitOutputs(
  ctx: { output(name: keyof Outputs, value: string): void },
  outputs: Outputs,
): void {
  for (const [name, value] of Object.entries(outputs))
    ctx.output(name as keyof Outputs, value);
}
