import { z } from 'zod';
import { resourceAddress } from './address';
import { pricing, resourceCost } from './cost';
import { cause, condition, conditionStatus, health } from './diagnosis';
import { fieldPath, jsonObject, jsonValue } from './json';
import { offeringAction } from './offerings';

/** What replies hold in place of a password-like value. */
export const REDACTED = '[redacted]';

export const pullRequest = z.object({
  /** Empty for a caller who may not read the resource, who gets only `action` and `state`. */
  url: z.string(),
  action: z.enum(['create', 'update', 'delete']),
  /** `merged` means that the cluster has not received the change yet. */
  state: z.enum(['open', 'merged', 'closed']),
  /** It conflicts with the base branch or, with `nameTaken`, with the cluster. */
  conflict: z.boolean().optional(),
  /** The resource that it asks for has been made by other means. */
  nameTaken: z.boolean().optional(),
  /** While it is open: it is a wave of a rollout, so only an admin can withdraw it. */
  shared: z.boolean().optional(),
  failedChecks: z.array(z.string()).optional(),
  review: z.enum(['awaited', 'changes-requested']).optional(),
  /** Someone else has pushed to its branch, so the portal no longer keeps that up to date. */
  pushedByOthers: z.boolean().optional(),
  /** Why the portal cannot bring it up to date with the base branch. It should not be merged as it is. */
  problem: z.string().optional(),
  /** With `closed`: it was merged, and the base branch lost the change before the cluster got it. */
  reverted: z.boolean().optional(),
  /** With `merged`: why Flux or Argo CD does not bring the change to the cluster, in one sentence. */
  syncError: z.string().optional(),
});
export type PullRequest = z.infer<typeof pullRequest>;

/** How a change reaches its cluster. */
export const delivery = z.enum(['direct', 'pull-request']);

const relatedResource = resourceAddress.extend({ entityRef: z.string() });

/** What any signed-in user may know about a resource. */
export const resourceSummary = resourceAddress.extend({
  /** Empty for a request that so far exists only as a pull request. */
  uid: z.string(),
  kind: z.string(),
  offeringTitle: z.string().optional(),
  /** The first owner of its namespace, or else the default owner. */
  owner: z.string(),
  /** All the owners of its namespace, which may be none. */
  owners: z.array(z.string()).optional(),
  /** That of its namespace, or else of its cluster. */
  environment: z.string().optional(),
  entityRef: z.string(),
  health,
  /** Who must act on a failure, or on a deletion that is held up. */
  mustAct: cause.shape.actor.optional(),
  /** The code of the cause for which they must act. */
  causeCode: cause.shape.code.optional(),
  ready: conditionStatus,
  synced: conditionStatus,
  stale: z.boolean(),
  incomplete: z.boolean(),
  /** The resource that composed this one. */
  parent: relatedResource.optional(),
  /** The resources that its fields with `x-ui-reference` name. They need not exist. */
  references: z.array(relatedResource).optional(),
  /** Set if nobody can change it here: it is part of another, or a GitOps agent would undo the change. */
  readOnly: z.boolean().optional(),
  components: z.array(z.string()),
  system: z.string().optional(),
  /** Names that the resource refers to. Only `connection` proves ownership. */
  connectionSecrets: z.array(z.string()),
  createdAt: z.string(),
  expiresAt: z.string().optional(),
  /** Set where the portal deletes it at `expiresAt`. Otherwise its owners are only told. */
  onExpiry: z.literal('delete').optional(),
  /** The start of an expiry annotation that is no date, and so has no effect. */
  invalidExpiry: z.string().optional(),
  pullRequest: pullRequest.optional(),
});
/** @public */
export type ResourceSummary = z.infer<typeof resourceSummary>;

export const revisionInfo = z.object({
  name: z.string(),
  /** Its number. Crossplane renumbers an old revision when the Composition returns to it. */
  revision: z.number(),
  /** When it was first made, which renumbering does not alter. */
  createdAt: z.string().optional(),
});
export type RevisionInfo = z.infer<typeof revisionInfo>;

/** A printer column of the XRD, with its value in one resource. */
export const column = z.object({
  name: z.string(),
  description: z.string().optional(),
  /** Set where it shows one field of the spec. It starts with `spec`. */
  path: fieldPath.optional(),
  value: jsonValue.optional(),
});
export type Column = z.infer<typeof column>;

/** How many resources one call may ask the key values of. */
export const MAX_KEY_VALUE_RESOURCES = 20;

export const resourceDetail = resourceSummary.extend({
  version: z.string(),
  spec: jsonObject,
  /** An opaque version for each field of `spec` that holds a masked value. An edit sends it back as `baseMaskedVersions`. */
  maskedVersions: jsonObject.optional(),
  /** The status without its conditions. */
  status: jsonObject,
  conditions: z.array(condition),
  /** Absent when all is well. */
  cause: cause.optional(),
  /** How many of the objects under it are ready, and since when it has been waiting. */
  progress: z.object({
    ready: z.number(),
    total: z.number(),
    since: z.string(),
  }),
  /** The XRD's own printer columns. */
  columns: z.array(column),
  /** The whole object, redacted and without `managedFields`. */
  manifest: jsonObject,
  requestedBy: z.string().optional(),
  composition: z.object({
    name: z.string().optional(),
    revision: z.string().optional(),
    pinned: z.boolean(),
    /** Newest first. */
    revisions: z.array(revisionInfo),
    /** The latest revision, where it is pinned to an earlier one. A dry run of the move says what it would change. */
    newer: revisionInfo.optional(),
  }),
  /** Whether its owner has switched on deletion protection. */
  protected: z.boolean(),
  allowed: z.object({
    update: z.boolean(),
    delete: z.boolean(),
    reveal: z.boolean(),
    /** Set while it has a `pullRequest`: whether the caller may withdraw or dismiss that. */
    withdraw: z.boolean().optional(),
  }),
  /** Why nobody can change it here, such as a parent that would revert the change. */
  readOnlyReason: z.string().optional(),
  /** Reconciling now and deletion protection need `direct`, which is the default. */
  delivery: delivery.optional(),
  cost: resourceCost.optional(),
  /** What an edit of it is priced by. */
  pricing: pricing.optional(),
  /** The resources that refer to it, as far as the caller may see them. */
  usedBy: z.array(relatedResource).optional(),
  /** Those of its offering that apply to it now, and that the caller may run. */
  actions: z.array(offeringAction).optional(),
});
/** @public */
export type ResourceDetail = z.infer<typeof resourceDetail>;

export function oneOrMore<Value extends z.ZodType>(value: Value) {
  return z.union([value, z.array(value)]).optional();
}

/** A filter that is repeated matches any of its values. */
export const resourceFilter = z.object({
  cluster: oneOrMore(z.string()),
  offering: oneOrMore(z.string()),
  namespace: oneOrMore(z.string()),
  name: oneOrMore(z.string()),
  owner: oneOrMore(z.string()),
  environment: oneOrMore(z.string()),
  health: oneOrMore(health),
  component: oneOrMore(z.string()),
  /** Resources' entity refs, as in a component's `spec.dependsOn`. Beside `component`, either may match. */
  dependsOn: oneOrMore(z.string()),
  readOnly: z.stringbool().optional(),
  /** Whether someone must act on it. */
  mustAct: z.stringbool().optional(),
  /** Only resources whose expiry is earlier than this, or has passed. */
  expiresBefore: z.union([z.iso.date(), z.iso.datetime()]).optional(),
  /** Only resources in namespaces that belong to the caller's groups. */
  mine: z.stringbool().optional(),
  /** Words that must all occur in the name, namespace, kind, owner's name, or title of the offering or cluster. */
  q: z.string().max(200).optional(),
});
export type ResourceFilter = z.infer<typeof resourceFilter>;
