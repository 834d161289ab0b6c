import { z } from 'zod';
import {
  dnsLabel,
  dnsName,
  namespaceName,
  offeringAddress,
  resourceAddress,
} from './address';
import { changeCost } from './cost';
import { objectName } from './diagnosis';
import { changedField, changeRef, remark } from './history';
import { fieldPath, jsonObject } from './json';
import { policyMatch } from './policy';
import { preview } from './preview';
import { delivery, pullRequest, resourceSummary } from './resources';

const entityRef = z.string().min(1).max(256);
export const expiry = z.union(
  [z.iso.date(), z.iso.datetime({ offset: true })],
  'Use a date such as 2030-01-31',
);

export const createRequest = z.strictObject({
  ...offeringAddress.shape,
  /** Left out, or `_`, for a cluster-scoped offering. */
  namespace: namespaceName.optional(),
  name: z.string(),
  spec: jsonObject,
  version: dnsLabel.optional(),
  /** Sets `compositionRef`, wherever this kind of XRD keeps it. */
  composition: dnsName.optional(),
  components: z.array(entityRef).max(50).optional(),
  system: entityRef.optional(),
  expiresAt: expiry.optional(),
  /** Has the portal delete it at `expiresAt`. It needs the right to delete. */
  onExpiry: z.literal('delete').optional(),
  reason: remark,
  /** A repeat with the same id returns the first result. */
  requestId: z.string().min(1).max(256).optional(),
  /**
   * Values for the offering's `secretInputs`. The portal stores each in a new
   * Secret and fills in the reference, so `spec` leaves that field out.
   */
  secretInputs: z
    .array(z.strictObject({ path: fieldPath, value: z.string().min(1) }))
    .max(20)
    .optional(),
});
export type CreateRequest = z.infer<typeof createRequest>;

/** What a summary says of a resource's place in the catalog, and of its expiry. What is left out is not set. */
export const resourceLinks = z.strictObject({
  components: z.array(z.string()).optional(),
  system: z.string().optional(),
  expiresAt: z.string().optional(),
  onExpiry: z.literal('delete').optional(),
});
export type ResourceLinks = z.infer<typeof resourceLinks>;

/** The links of a summary or a draft, with only those that are set. */
export function linksOf(links: ResourceLinks) {
  const { components, system, expiresAt, onExpiry } = links;
  return {
    ...(components?.length ? { components } : {}),
    ...(system ? { system } : {}),
    ...(expiresAt ? { expiresAt } : {}),
    ...(onExpiry ? { onExpiry } : {}),
  };
}

export const updateRequest = z.strictObject({
  uid: z.string(),
  /** The spec as it was read. */
  base: jsonObject,
  /** The spec as it should be. */
  spec: jsonObject,
  /** Each of these is kept when left out, and removed by `null` or `[]`. */
  components: z.array(entityRef).max(50).optional(),
  system: entityRef.nullable().optional(),
  expiresAt: expiry.nullable().optional(),
  /** It is also removed with the expiry date. */
  onExpiry: z.literal('delete').nullable().optional(),
  /** Those four as they were read. Without it, they replace whatever is there. */
  baseLinks: resourceLinks.optional(),
  /** `maskedVersions` as it was read. Without it, a new masked value replaces whatever is there. */
  baseMaskedVersions: jsonObject.optional(),
  reason: remark,
});
export type UpdateRequest = z.infer<typeof updateRequest>;

export const actionRequest = z.strictObject({
  uid: z.string().optional(),
  inputs: jsonObject.optional(),
  reason: remark,
});
export type ActionRequest = z.infer<typeof actionRequest>;

/** The name of the 503 for a write that may have been carried out all the same. */
export const UNCONFIRMED_ERROR = 'UnconfirmedError';

const warnings = z.array(z.string());

/** The reply to `?dryRun=true`. Both objects are redacted. */
export const dryRunResult = z.object({
  /** What the portal would send, or for an edit the object as it would be. */
  manifest: jsonObject,
  /** The spec as the API server would store it, with its defaults. */
  defaultedSpec: jsonObject,
  warnings,
  /** Absent for a direct write. */
  delivery: delivery.optional(),
  /** `schema` where the portal may not make a dry run, which only delivery by Git allows. */
  checkedBy: z.enum(['cluster', 'schema']).optional(),
  /** Absent with `?preview=false`, and for pausing. */
  preview: preview.optional(),
  /** Absent where nothing gives the offering a price. */
  cost: changeCost.optional(),
  /** For a change to an existing resource: the settings that would differ. */
  diff: z.array(changedField).optional(),
  /** Absent where no policy applies. The messages of those that warn are in `warnings` too. */
  policies: z.array(policyMatch).optional(),
});
export type DryRunResult = z.infer<typeof dryRunResult>;

/** Given for a write that Crossplane composes anew, if it was previewed or is destructive. */
const writePreview = preview.optional();

/** Absent where the resource was as wanted already. */
const change = changeRef.optional();

/** The 202 reply where delivery is by Git. */
export const proposedChange = resourceAddress.extend({
  entityRef: z.string(),
  pullRequest,
  warnings,
  preview: writePreview,
  change,
});
export type ProposedChange = z.infer<typeof proposedChange>;

/**
 * Also the 202 reply for a change that waits for approval, as `change.state` and a warning say.
 * The resource is then as it was, and one that is yet to be created has an empty `uid`.
 */
export const appliedChange = resourceSummary.extend({
  warnings,
  preview: writePreview,
  change,
});
export type AppliedChange = z.infer<typeof appliedChange>;

/** Only a proposed change lacks `uid`. */
export const changeResult = z.union([appliedChange, proposedChange]);
export type ChangeResult = z.infer<typeof changeResult>;

/** Only a dry run has a `manifest`. */
export const writeResult = z.union([
  dryRunResult,
  appliedChange,
  proposedChange,
]);
export type WriteResult = z.infer<typeof writeResult>;

export const deletionPreview = z.object({
  deleted: z.array(objectName),
  /** Managed resources whose external resource stays in the cloud. */
  orphaned: z.array(objectName.extend({ externalName: z.string().optional() })),
  blockers: z.array(
    z.object({
      usage: objectName,
      protects: objectName,
      by: objectName.optional(),
      reason: z.string().optional(),
    }),
  ),
  /** Refs of the catalog entities that depend on it, and of the resources that refer to it. */
  dependents: z.array(z.string()),
  /** Those of them that are resources with a reference to it. */
  usedBy: z.array(resourceSummary).optional(),
  /** For a caller who may delete it: what policies would say, where a refusal has the effect `deny`. */
  policies: z.array(policyMatch).optional(),
  /** What could not be checked, and why. */
  warnings,
});
export type DeletionPreview = z.infer<typeof deletionPreview>;
