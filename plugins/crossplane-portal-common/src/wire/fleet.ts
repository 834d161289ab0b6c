/*
 * Changing a Composition for all its resources: an offering's revisions, the
 * impact of one, and the rollouts that move resources to it.
 */
import { z } from 'zod';
import { dnsName, namespaceName, resourceAddress } from './address';
import { health } from './diagnosis';
import { remark } from './history';
import { jsonObject } from './json';
import { preview, previewPart } from './preview';
import { revisionInfo } from './resources';

export const impactId = z.uuid('Not the id of an impact');
export const rolloutId = z.uuid('Not the id of a rollout');

/** What every list of the fleet says of a resource. */
export const fleetResource = resourceAddress.extend({
  uid: z.string(),
  /** Its team: the first owner of its namespace, or else the default owner. */
  owner: z.string(),
  environment: z.string().optional(),
  /** For a nested one: the resource that composed it. */
  parent: resourceAddress.optional(),
});
export type FleetResource = z.infer<typeof fleetResource>;

/** An offering's page in the platform view. */
export const offeringFleet = z.object({
  name: z.string(),
  title: z.string(),
  /** Whether a new resource follows the latest revision unless it says otherwise. A hold does not alter that. */
  newResourcesFollow: z.boolean(),
  compositions: z.array(
    z.object({
      name: z.string(),
      title: z.string().optional(),
      role: z.enum(['default', 'enforced']).optional(),
      /** Newest first. */
      revisions: z.array(
        revisionInfo.extend({
          resources: z.number(),
          /** What the portal saw resources lose on moving to it, in the last 30 days. */
          deleted: z
            .object({
              resources: z.number(),
              kinds: z.array(z.string()),
              lastAt: z.string(),
            })
            .optional(),
        }),
      ),
    }),
  ),
  /** Who is on which, by namespace and name. */
  resources: z.array(
    fleetResource.extend({
      health,
      /** Both are absent until Crossplane has chosen. */
      composition: z.string().optional(),
      revision: z.string().optional(),
      /** Unless it is, the next revision reaches it by itself. */
      pinned: z.boolean(),
      /** No hold or rollout can change it. */
      readOnly: z.boolean().optional(),
    }),
  ),
  /** Why Compositions, revisions or resources may be missing, in whole sentences. */
  gaps: z.array(z.string()),
  /** `rollout` covers a hold, and steering a rollout. */
  allowed: z.object({ impact: z.boolean(), rollout: z.boolean() }),
});
export type OfferingFleet = z.infer<typeof offeringFleet>;

/** Two revisions as YAML, line by line. Passwords are redacted. */
export const revisionDiff = z.object({
  from: revisionInfo,
  to: revisionInfo,
  /** Every line of both, in runs. A removal comes before the addition that replaces it. */
  runs: z.array(
    z.object({
      type: z.enum(['kept', 'removed', 'added']),
      lines: z.array(z.string()),
    }),
  ),
  /** They differ in a redacted value, and in nothing else. */
  differsInSecret: z.boolean().optional(),
});
export type RevisionDiff = z.infer<typeof revisionDiff>;

/** Exactly one of the three. */
export const impactRequest = z.strictObject({
  /** A Composition's manifest, applied or not: an object, or its YAML as text. */
  composition: z
    .union([z.string(), jsonObject], 'Give a manifest, or its YAML as text')
    .optional(),
  revision: dnsName.optional(),
  /** Previews the rollback of this rollout. */
  rollback: rolloutId.optional(),
});
export type ImpactRequest = z.infer<typeof impactRequest>;

export const impactResource = fleetResource.extend({
  /** The revision that it was on. */
  revision: revisionInfo.optional(),
  /** It follows the latest revision, and so gets this one without a rollout. */
  movesAtOnce: z.boolean(),
});
export type ImpactResource = z.infer<typeof impactResource>;

/** What happens to a part, without its name or any value, which differ from one resource to the next. */
export const partEffect = previewPart
  .pick({
    action: true,
    apiVersion: true,
    kind: true,
    resourceName: true,
    parent: true,
    staysInCloud: true,
  })
  .extend({
    /** The fields that differ in a changed part. */
    fields: z.array(previewPart.shape.fields.element.pick({ path: true })),
    /** The API server would refuse it. A resource's own preview says why. */
    refused: z.boolean().optional(),
  });
export type PartEffect = z.infer<typeof partEffect>;

/** What the previews of a group have in common. */
export const effect = z.object({
  state: preview.shape.state,
  /** It deletes parts or, since its preview is not complete, may. */
  destructive: z.boolean(),
  /** A function refuses it, as `error` says. Crossplane would meet that too, so it cannot be accepted. */
  fatal: z.literal(true).optional(),
  /** With `destructive`, unless it is `fatal`: what a rollout's `acceptDestructive` names to accept this loss and no other. */
  loss: z.string().optional(),
  /** Those that do not stay as they are, deletions first. */
  parts: z.array(partEffect),
  /** Why it fails to render, or has no preview. `<name>` and `<namespace>` stand for each resource's own. */
  error: z.string().optional(),
  /** Why the preview is partial, likewise. */
  reason: z.string().optional(),
});
export type Effect = z.infer<typeof effect>;

export const impactGroup = effect.extend({
  id: z.string(),
  count: z.number(),
  movesAtOnce: z.number(),
  /** The teams of `resources`, the most affected first. */
  owners: z.array(z.object({ owner: z.string(), count: z.number() })),
  /** Fewer than `count` where the caller may not see them all. */
  resources: z.array(impactResource),
});
export type ImpactGroup = z.infer<typeof impactGroup>;

export const impactSummary = z.object({
  id: z.string(),
  state: z.enum(['running', 'done', 'cancelled']),
  offering: z.string(),
  composition: z.string(),
  /** With neither of these two, it is of a manifest. */
  revision: revisionInfo.optional(),
  rollback: z.string().optional(),
  requestedBy: z.string(),
  createdAt: z.string(),
  endedAt: z.string().optional(),
  /** The resources that used the Composition when it was asked for. */
  total: z.number(),
});
export type ImpactSummary = z.infer<typeof impactSummary>;

export const impact = impactSummary.extend({
  /** How many of `total` are through: `unchanged`, `gone` and those in `groups`. */
  previewed: z.number(),
  /** Those whose parts all stay as they are, or that are on the revision already. */
  unchanged: z.number(),
  /** Those that were deleted, or left the Composition, before their turn. */
  gone: z.number(),
  /** Of all that are through, changed or not. */
  movesAtOnce: z.number(),
  /** `unknown`: nothing destructive so far, but it is not done, or there are `gaps`. */
  verdict: z.enum(['unchanged', 'changes', 'destructive', 'unknown']),
  /** Those that delete parts come first, then those that may, then the rest. */
  groups: z.array(impactGroup),
  /** Why resources may be missing from `total`, in whole sentences. */
  gaps: z.array(z.string()),
  /** Such as that a rollback cannot bring data back. */
  warnings: z.array(z.string()),
  allowed: z.object({ cancel: z.boolean() }),
});
export type Impact = z.infer<typeof impact>;

/** One resource's own diff, as of the impact. */
export const resourceImpact = impactResource.extend({ preview });
export type ResourceImpact = z.infer<typeof resourceImpact>;

export const MAX_WAVES = 20;
export const MAX_WAIT_SECONDS = 7 * 86_400;
export const DEFAULT_TIMEOUT_SECONDS = 600;

const WAVE = 'Give a number of resources such as 5, or a share such as "25%"';
const wave = z.union(
  [z.int(WAVE).min(1, WAVE), z.string().regex(/^(100|[1-9]\d?)%$/, WAVE)],
  WAVE,
);

/** `true` accepts every loss, also one that could not be previewed. A list accepts each `loss` of an impact's groups. */
const acceptDestructive = z
  .union(
    [z.boolean(), z.array(z.string().max(64)).max(1000)],
    "Give true, or a list of the `loss` of an impact's groups",
  )
  .optional();

const someOf = (value: z.ZodString) =>
  z.array(value).min(1).max(1000).optional();

/** A resource must fit each that is given. */
export const rolloutScope = z.object({
  /** Their resources move in this order. */
  environments: someOf(z.string().min(1).max(63)),
  namespaces: someOf(namespaceName),
  /** Teams, as entity refs. */
  owners: someOf(z.string().min(1).max(256)),
});
export type RolloutScope = z.infer<typeof rolloutScope>;

export const rolloutRequest = z.strictObject({
  revision: dnsName,
  /** Running totals. A share is of the resources that could move when it began, rounded up. */
  waves: z.array(wave).min(1).max(MAX_WAVES),
  soakSeconds: z.int().min(0).max(MAX_WAIT_SECONDS),
  timeoutSeconds: z.int().min(1).max(MAX_WAIT_SECONDS).optional(),
  ...rolloutScope.shape,
  acceptDestructive,
  reason: remark,
});
export type RolloutRequest = z.infer<typeof rolloutRequest>;

export const holdRequest = z.strictObject({
  ...rolloutScope.shape,
  reason: remark,
});
export type HoldRequest = z.infer<typeof holdRequest>;

export const resumeRequest = z.strictObject({
  /** Goes on without the resources that halted it. Otherwise they are tried again. */
  skipFailed: z.boolean().optional(),
  /** Adds to what was accepted. */
  acceptDestructive,
});
export type ResumeRequest = z.infer<typeof resumeRequest>;

export const rollbackRequest = z.strictObject({
  acceptDestructive,
  reason: remark,
});
export type RollbackRequest = z.infer<typeof rollbackRequest>;

export const moveState = z.enum([
  /** Its turn has not come. */
  'pending',
  'skipped',
  'awaiting-approval',
  /** Its pull request is open, or merged and not yet in the cluster. */
  'proposed',
  /** It is being changed, or has been and its wave has yet to pass. */
  'moving',
  /** Its wave has passed, or its rollout was cancelled after its change. In a hold: it is pinned. */
  'moved',
  /** It halted the rollout. */
  'failed',
  'rolled-back',
]);
export type MoveState = z.infer<typeof moveState>;

export const skipReason = z.enum([
  /** It was on the revision, or in a hold was pinned, already. */
  'already-there',
  'unhealthy',
  'paused',
  /** It is nested or read-only, or a policy, the cluster or Git refused. */
  'cannot-change',
  /** Its preview is destructive, and that was not accepted. */
  'destructive',
  /** Its preview is destructive, and it has deletion protection. */
  'protected',
  /** Someone else gave it another revision meanwhile. */
  'changed',
  'gone',
  /** The last wave did not reach it, or the rollout or rollback was stopped before its turn. */
  'beyond-waves',
  /** It failed, and an admin went on without it. */
  'given-up',
]);
export type SkipReason = z.infer<typeof skipReason>;

export const rolloutResource = fleetResource.extend({
  state: moveState,
  skipped: skipReason.optional(),
  /** Why it was skipped or failed, or what it waits for, in whole sentences. */
  note: z.string().optional(),
  /** From 1. Absent until a wave takes it. */
  wave: z.number().optional(),
  /** Its revision before the rollout, to which a rollback returns it. */
  from: revisionInfo.optional(),
  /** The id of its latest move in its history. */
  change: z.string().optional(),
  pullRequestUrl: z.string().optional(),
});
export type RolloutResource = z.infer<typeof rolloutResource>;

export const rolloutState = z.enum([
  'running',
  'paused',
  'halted',
  'done',
  'rolled-back',
  'cancelled',
]);
export type RolloutState = z.infer<typeof rolloutState>;

export const rolloutSummary = z.object({
  id: z.string(),
  /** A hold is followed like a rollout. It has one wave, and no Composition, revision or rollback. */
  kind: z.enum(['rollout', 'hold']),
  state: rolloutState,
  /** Set from when a rollback is asked for. It is `running`, `paused` or `halted` until it is `rolled-back`. */
  rollingBack: z.boolean(),
  /** Why it halted, in whole sentences. */
  cause: z.string().optional(),
  offering: z.string(),
  composition: z.string().optional(),
  revision: revisionInfo.optional(),
  scope: rolloutScope,
  requestedBy: z.string(),
  /** Who last paused, resumed, cancelled or rolled it back. */
  steeredBy: z.string().optional(),
  reason: z.string().optional(),
  createdAt: z.string(),
  /** When it got its state. */
  updatedAt: z.string(),
  /** Its resources by state, with those that the caller may not see. */
  counts: z.partialRecord(moveState, z.number()),
});
export type RolloutSummary = z.infer<typeof rolloutSummary>;

export const rollout = rolloutSummary.extend({
  /** As running totals of resources. Waves that come to the same total are one. */
  waves: z.array(z.number()),
  /** The wave that it is at, from 1. */
  wave: z.number(),
  soakSeconds: z.number(),
  timeoutSeconds: z.number(),
  /** While it runs: what it is doing, and when the timeout or the soak ends. */
  step: z
    .object({
      type: z.enum(['moving', 'awaiting-people', 'awaiting-ready', 'soaking']),
      until: z.string().optional(),
    })
    .optional(),
  /** In the order in which they move. */
  resources: z.array(rolloutResource),
  /** Such as that resources could not be listed, or that a rollback cannot bring data back. */
  warnings: z.array(z.string()),
  /** What the caller may do with it now. */
  allowed: z.object({
    pause: z.boolean(),
    resume: z.boolean(),
    rollback: z.boolean(),
    cancel: z.boolean(),
  }),
});
export type Rollout = z.infer<typeof rollout>;
