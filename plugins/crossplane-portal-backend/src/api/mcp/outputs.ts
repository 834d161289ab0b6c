import {
  health,
  previewText,
  type ChangeRef,
  type ClusterStatus,
  type PageLinks,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z as Zod } from 'zod/v3';

// The registry drops the keys that these schemas do not name, which keeps replies short.

export const READ_ONLY = {
  readOnly: true,
  idempotent: true,
  destructive: false,
};

export function offeringOutput(z: typeof Zod) {
  return z.object({
    cluster: z.string(),
    offering: z.string(),
    kind: z.string(),
    title: z.string(),
    description: z.string().optional(),
    namespaced: z.boolean().describe('Whether a request names a namespace'),
    canCreate: z
      .boolean()
      .describe('Whether the caller may request one anywhere'),
    problem: z.string().optional().describe('Why it cannot be used'),
    owner: z.string().optional().describe('Who looks after it'),
    contact: z.string().optional(),
    draft: z.boolean().optional(),
  });
}

export function addressOutput(z: typeof Zod) {
  return z.object({
    cluster: z.string(),
    offering: z.string(),
    namespace: z.string(),
    name: z.string(),
  });
}

export function resourceOutput(z: typeof Zod) {
  return addressOutput(z).extend({
    kind: z.string(),
    owner: z.string(),
    environment: z.string().optional(),
    entityRef: z.string(),
    url: z.string(),
    health: z.string().describe(health.options.join(', ')),
    ready: z.string(),
    synced: z.string(),
    stale: z
      .boolean()
      .describe('The cluster is out of reach, and this is the last state seen'),
    incomplete: z.boolean().describe('Something under it could not be read'),
    parent: addressOutput(z).optional(),
    references: z.array(addressOutput(z)).optional(),
    components: z.array(z.string()),
    connectionSecrets: z
      .array(z.string())
      .describe('Names only. No tool gives their values'),
    pullRequest: z
      .object({
        url: z
          .string()
          .describe('Empty for a caller who may not read the resource'),
        action: z.string(),
        state: z.string(),
        conflict: z.boolean().optional(),
        nameTaken: z.boolean().optional(),
        failedChecks: z.array(z.string()).optional(),
        review: z.string().optional(),
        pushedByOthers: z.boolean().optional(),
        problem: z
          .string()
          .optional()
          .describe('Why it should not be merged as it is'),
        reverted: z.boolean().optional(),
        syncError: z
          .string()
          .optional()
          .describe('Why the cluster does not get it, although it is merged'),
      })
      .optional(),
  });
}

export function previewOutput(z: typeof Zod) {
  return z
    .object({
      state: z
        .string()
        .describe('complete, partial or unavailable. Only complete tells all'),
      destructive: z.boolean(),
      summary: z
        .string()
        .describe('The parts that are added, changed and deleted'),
    })
    .optional()
    .describe('What Crossplane makes of the request');
}

export function previewIn({ preview }: { preview?: Preview }) {
  if (!preview) return undefined;
  const { state, destructive } = preview;
  return { state, destructive, summary: previewText(preview) };
}

export function diffOutput(z: typeof Zod) {
  return z.array(
    z.object({
      path: z.array(z.string()),
      before: z.unknown(),
      after: z.unknown(),
    }),
  );
}

/** What a dry run says of price and policy. */
export function verdictOutput(z: typeof Zod) {
  const amount = z.number().optional();
  return z.object({
    cost: z
      .object({ currency: z.string(), before: amount, after: amount })
      .optional()
      .describe('Estimates for a month. One that is absent is not known'),
    policies: z
      .array(
        z.object({
          effect: z.string().describe('warn, or approve if it needs approval'),
          message: z.string(),
          approvers: z.array(z.string()).optional(),
        }),
      )
      .optional(),
  });
}

export function changeRefOutput(z: typeof Zod) {
  return z
    .object({ id: z.string(), state: z.string(), url: z.string() })
    .optional()
    .describe(
      'Only with the state applied has anything changed yet. Absent where nothing was to change',
    );
}

export function changeRefIn(
  { change }: { change?: ChangeRef },
  links: PageLinks,
) {
  return change && { ...change, url: links.change(change.id) };
}

export function gapsOutput(z: typeof Zod) {
  return z
    .array(z.string())
    .describe('What could not be read, and so may be missing here');
}

export function gapsIn(clusters: ClusterStatus[]): string[] {
  return clusters.flatMap(({ name, state, problems }) =>
    state === 'connected'
      ? problems
      : [`The cluster ${name} is ${state}. ${problems.join(' ')}`.trim()],
  );
}
