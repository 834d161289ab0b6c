import { z } from 'zod';
import { resourceAddress } from './address';
import { fieldPath, jsonObject, jsonValue } from './json';

export const health = z.enum([
  'provisioning',
  'updating',
  'ready',
  'degraded',
  'failing',
  'paused',
  'deleting',
]);
/** @public */
export type Health = z.infer<typeof health>;

export const conditionStatus = z.enum(['True', 'False', 'Unknown']);
export type ConditionStatus = z.infer<typeof conditionStatus>;

export const condition = z.object({
  type: z.string(),
  status: conditionStatus,
  reason: z.string().optional(),
  message: z.string().optional(),
  lastTransitionTime: z.string().optional(),
  observedGeneration: z.number().optional(),
});
export type Condition = z.infer<typeof condition>;

export const objectName = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  namespace: z.string().optional(),
  name: z.string(),
});
export type ObjectName = z.infer<typeof objectName>;

/** The causes of this version. On the wire a code is any text, since a later one may add more. */
export const causeCodes = [
  'child-error',
  'invalid-child',
  'refused-child',
  'no-composition',
  'missing-function',
  'failing-function',
  'missing-provider-config',
  'inactive-definition',
  'refused-replacement',
  'crossplane-error',
  'function-condition',
  'no-longer-ready',
  'overdue',
  'keeps-failing',
  'hidden-error',
  'no-controller',
  'open-circuit',
  'paused',
  'change-held',
  'deletion-held',
  'deletion-unconfirmed',
  'deleting',
  'waiting',
  'not-applied',
] as const;
export type CauseCode = (typeof causeCodes)[number];

/** Why a resource is not simply ready. */
export const cause = z.object({
  /** The kind of cause, such as `no-composition`. More may be added. */
  code: z.string(),
  /** One sentence: the object at fault, what it says, and who must act. */
  message: z.string(),
  /** `nobody` where waiting is all that is needed. */
  actor: z.enum(['requester', 'platform', 'nobody']),
  object: objectName.optional(),
  /** The object's own message, whole. */
  detail: z.string().optional(),
  /** For a sentence in other words: the object's `kind` and `name`, the `quote` from it, and what else the code has. */
  params: z.record(z.string(), z.string()).optional(),
});
export type Cause = z.infer<typeof cause>;

export const nodeState = z.enum([
  'ready',
  'pending',
  'error',
  'paused',
  'deleting',
  /** Referred to, but not in the cluster. */
  'missing',
  /** The portal may not read it, or could not. */
  'unreadable',
  /** Referred to, but controlled by something else. */
  'foreign',
]);
export type NodeState = z.infer<typeof nodeState>;

/** One object of a resource's tree. Parents come before their children. */
export const treeNode = objectName.extend({
  id: z.string(),
  parentId: z.string().optional(),
  depth: z.number(),
  uid: z.string().optional(),
  /** Its name in the Composition. */
  logicalName: z.string().optional(),
  role: z.enum(['claim', 'composite', 'managed', 'other']),
  state: nodeState,
  message: z.string().optional(),
  conditions: z.array(condition),
  createdAt: z.string().optional(),
  /** What a provider-kubernetes `Object` stands for. */
  wrapped: objectName.extend({ state: nodeState }).optional(),
  /** Set where the node is a resource with a page of its own. */
  resource: resourceAddress.optional(),
});
export type TreeNode = z.infer<typeof treeNode>;

export const treeObject = z.object({
  /** Redacted. A Secret comes without its data. */
  manifest: jsonObject,
  managed: z
    .object({
      externalName: z.string().optional(),
      managementPolicies: z.array(z.string()),
      /** `spec.forProvider` beside `status.atProvider`. */
      fields: z.array(
        z.object({
          path: fieldPath,
          desired: jsonValue.optional(),
          observed: jsonValue.optional(),
          drifted: z.boolean(),
        }),
      ),
    })
    .optional(),
});
export type TreeObject = z.infer<typeof treeObject>;

export const resourceEvent = z.object({
  uid: z.string(),
  object: objectName,
  type: z.enum(['Normal', 'Warning']),
  reason: z.string(),
  message: z.string(),
  count: z.number(),
  lastSeen: z.string(),
});
export type ResourceEvent = z.infer<typeof resourceEvent>;
