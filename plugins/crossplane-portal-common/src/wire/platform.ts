import { z } from 'zod';
import { resourceAddress } from './address';
import { cause, health, nodeState, objectName } from './diagnosis';
import { jsonValue } from './json';
import { resourceSummary } from './resources';

/** Something that could not be read, so that a list is not taken for complete. */
export const platformGap = z.object({
  subject: z.string(),
  /** `absent`: the cluster has no such API, as with Crossplane 1.x. */
  state: z.enum(['absent', 'forbidden', 'failed']),
  problem: z.string(),
});
export type PlatformGap = z.infer<typeof platformGap>;

function section<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), gaps: z.array(platformGap) });
}

const countsBy = z.array(
  z.object({
    value: z.string(),
    total: z.number(),
    health: z.partialRecord(health, z.number()),
  }),
);

export const inventoryOverview = z.object({
  total: z.number(),
  by: z.object({
    health: countsBy,
    owner: countsBy,
    offering: countsBy,
    cluster: countsBy,
  }),
  /** One for each distinct trouble, the most widespread first. */
  failures: z.array(
    z.object({
      key: z.string(),
      title: z.string(),
      actor: cause.shape.actor,
      count: z.number(),
      /** The first twenty. */
      resources: z.array(resourceAddress),
    }),
  ),
});
export type InventoryOverview = z.infer<typeof inventoryOverview>;

export const retirementReason = z.enum([
  'owner-gone',
  'component-gone',
  'unused',
  'failing',
  'expired',
]);
export type RetirementReason = z.infer<typeof retirementReason>;

/** What the platform team has done about a resource that could be retired. */
export const retirementMarks = z.object({
  /** Absent once that time has passed. */
  snoozedUntil: z.string().optional(),
  /** When its owners were last asked whether they still need it. */
  notifiedAt: z.string().optional(),
});
export type RetirementMarks = z.infer<typeof retirementMarks>;

export const retirable = section(
  resourceSummary.extend({
    ...retirementMarks.shape,
    /** `notify` also stands for snoozing. */
    allowed: z.object({ notify: z.boolean(), delete: z.boolean() }).optional(),
    reasons: z.array(retirementReason),
    healthSince: z.string().optional(),
  }),
);
export type Retirable = z.infer<typeof retirable>;

export const xrdAdvice = z.object({
  code: z.enum([
    'missing-description',
    'unknown-keyword',
    'dropped-keyword',
    'invalid-default',
    'no-composition',
  ]),
  version: z.string().optional(),
  message: z.string(),
});
export type XrdAdvice = z.infer<typeof xrdAdvice>;

export const platformOfferings = section(
  z.object({
    name: z.string(),
    title: z.string(),
    draft: z.boolean().optional(),
    problem: z.string().optional(),
    /** Absent while its resources cannot be listed. */
    resources: z.number().optional(),
    versions: z.array(
      z.object({
        name: z.string(),
        referenceable: z.boolean(),
        deprecated: z.boolean(),
      }),
    ),
    compositions: z.array(
      z.object({
        name: z.string(),
        role: z.enum(['default', 'enforced']).optional(),
        resources: z.number(),
        steps: z.array(z.object({ step: z.string(), function: z.string() })),
        /** Newest first. */
        revisions: z.array(
          z.object({
            name: z.string(),
            revision: z.number(),
            resources: z.number(),
          }),
        ),
      }),
    ),
    /** Resources that are pinned to a revision other than the newest. */
    pinnedToOld: z.array(resourceAddress.extend({ revision: z.string() })),
    advice: z.array(xrdAdvice),
  }),
);
export type PlatformOfferings = z.infer<typeof platformOfferings>;

export const platform = z.object({
  packages: section(
    z.object({
      kind: z.string(),
      name: z.string(),
      source: z.string(),
      version: z.string().optional(),
      state: z.enum(['healthy', 'unhealthy', 'unknown']),
      message: z.string().optional(),
      /** The offerings that rely on it. */
      offerings: z.array(z.string()),
    }),
  ),
  /** Only where the credentials come from, never what they are. */
  providerConfigs: section(
    objectName.extend({
      credentialsSource: z.string().optional(),
      users: z.number().optional(),
    }),
  ),
  /** Every managed kind: each ManagedResourceDefinition, and each kind that is served without one. */
  definitions: section(
    z.object({
      name: z.string(),
      /** Known only for a kind that is served. */
      kind: z.string().optional(),
      active: z.boolean(),
      policies: z.array(z.string()),
      use: z.enum(['used', 'unused', 'unknown']),
    }),
  ),
  policies: section(
    z.object({
      name: z.string(),
      activate: z.array(z.string()),
      matches: z.number(),
    }),
  ),
  /** A policy, as YAML, that leaves out the unused kinds. Absent if there are none. */
  narrowerPolicy: z.string().optional(),
  operations: section(
    z.object({
      kind: z.string(),
      name: z.string(),
      createdAt: z.string(),
      outcome: z.enum([
        'running',
        'succeeded',
        'failed',
        'active',
        'paused',
        'pending',
      ]),
      message: z.string().optional(),
      /** A CronOperation's schedule, or the kind that a WatchOperation watches. */
      trigger: z.string().optional(),
      /** The CronOperation or WatchOperation that started it. */
      startedBy: z.string().optional(),
      lastRun: z.string().optional(),
      lastSuccess: z.string().optional(),
      failures: z.number(),
      outputs: z.array(z.object({ step: z.string(), output: jsonValue })),
    }),
  ),
  usages: section(
    objectName.extend({
      of: objectName.optional(),
      by: objectName.optional(),
      reason: z.string().optional(),
    }),
  ),
});
export type Platform = z.infer<typeof platform>;

export const managedResources = z.object({
  items: z.array(
    objectName.extend({
      state: nodeState,
      message: z.string().optional(),
      externalName: z.string().optional(),
      createdAt: z.string(),
      /** Its controller. Absent if it belongs to no XR. */
      owner: z
        .object({
          kind: z.string(),
          name: z.string(),
          resource: resourceAddress.optional(),
        })
        .optional(),
    }),
  ),
  nextCursor: z.string().optional(),
});
export type ManagedResources = z.infer<typeof managedResources>;
