import { z } from 'zod';
import { resourceAddress } from './address';
import { changeCost } from './cost';
import { health } from './diagnosis';
import { fieldPath, jsonValue } from './json';
import { preview } from './preview';
import { oneOrMore, pullRequest, resourceFilter } from './resources';

export const MAX_REMARK_LENGTH = 1000;

/** A change's reason, or the comment on a decision. */
export const remark = z.string().trim().max(MAX_REMARK_LENGTH).optional();

export const changeId = z.uuid('Not the id of a change');

export const changeAction = z.enum([
  'create',
  'edit',
  /** One of the offering's own, which `offeringAction` names. */
  'action',
  'revision',
  'pause',
  'resume',
  'reconcile',
  'protect',
  'unprotect',
  'delete',
]);
export type ChangeAction = z.infer<typeof changeAction>;

export const changeState = z.enum([
  'awaiting-approval',
  /** Approved. Its requester must enter its secret values again, since they were not stored. */
  'awaiting-secrets',
  /** On its way to the cluster or the Git host, which has not confirmed it. */
  'applying',
  /** Its pull request is open, or merged and not yet in the cluster. */
  'proposed',
  'applied',
  'rejected',
  'withdrawn',
  /** What it was asked or approved for no longer holds. */
  'outdated',
  /** It waited for too long. */
  'lapsed',
  'failed',
]);
export type ChangeState = z.infer<typeof changeState>;

/** The states in which a change waits for a person, and can be withdrawn. */
export const WAITING_STATES: ChangeState[] = [
  'awaiting-approval',
  'awaiting-secrets',
];

/** The states from which a change may yet be applied. */
export const OPEN_STATES: ChangeState[] = [
  ...WAITING_STATES,
  'applying',
  'proposed',
];

/** What the reply to a write says of its change. */
export const changeRef = z.object({ id: z.string(), state: changeState });
export type ChangeRef = z.infer<typeof changeRef>;

/** One setting that differs. A masked value is `[redacted]` on either side. */
export const changedField = z.object({
  /** From the resource's root: `['spec', 'size']`, or `['metadata', 'annotations', key]`. A list is one field. */
  path: z.array(z.string()),
  /** Absent for a field that is added. */
  before: jsonValue.optional(),
  /** Absent for a field that is removed. */
  after: jsonValue.optional(),
  /** Neither value is known, as for a pull request of an earlier release. */
  unknown: z.boolean().optional(),
});
export type ChangedField = z.infer<typeof changedField>;

/** What one policy asks for. */
export const approval = z.object({
  policy: z.string(),
  message: z.string(),
  /** Entity refs. Any member of any of them will do, other than the requester. */
  approvers: z.array(z.string()),
  approvedBy: z.string().optional(),
});
export type Approval = z.infer<typeof approval>;

export const decision = z.object({
  by: z.string(),
  decision: z.enum(['approved', 'rejected', 'withdrawn']),
  at: z.string(),
  comment: z.string().optional(),
  /** The policies that it answers. */
  policies: z.array(z.string()),
});
export type Decision = z.infer<typeof decision>;

/** What every entry of the activity has. */
const entry = resourceAddress.extend({
  id: z.string(),
  /** Absent for a create that has not reached the cluster. */
  uid: z.string().optional(),
  kind: z.string(),
  offeringTitle: z.string().optional(),
  /** That of its namespace today. */
  environment: z.string().optional(),
  createdAt: z.string(),
});

export const change = entry.extend({
  type: z.literal('change'),
  action: changeAction,
  offeringAction: z.object({ name: z.string(), title: z.string() }).optional(),
  state: changeState,
  /** `cluster` for one made by other means, such as kubectl. */
  origin: z.enum(['portal', 'cluster']),
  /** A user's entity ref or a service's subject. From the cluster: a field manager, absent where Kubernetes names none, as for a delete. */
  requestedBy: z.string().optional(),
  reason: z.string().optional(),
  /** When it got its state. */
  updatedAt: z.string(),
  diff: z.array(changedField),
  /** For a delete: the parts that the resource had. Absent where none was made. */
  preview: preview.optional(),
  cost: changeCost.optional(),
  /** The warnings of policies that let it through. */
  warnings: z.array(z.string()),
  approvals: z.array(approval),
  decisions: z.array(decision),
  pullRequest: pullRequest.optional(),
  /** Why it has its state, in whole sentences, where the state and the decisions do not say. */
  note: z.string().optional(),
  /** While it waits for a person: when it lapses. */
  lapsesAt: z.string().optional(),
  /** While it waits for a person: the values that were not stored, and that its requester enters again once it is approved. */
  secretFields: z.array(fieldPath).optional(),
  /** The id of the change that it undoes. */
  reverts: z.string().optional(),
  /** The portal was not watching when it was made. It is dated by when it was found, and may be several edits in one. */
  foundLater: z.boolean().optional(),
  /** What the caller may do with it now. `approve` covers rejecting. An undo can still be refused for its fields. */
  allowed: z.object({
    approve: z.boolean(),
    withdraw: z.boolean(),
    enterSecrets: z.boolean(),
    revert: z.boolean(),
  }),
});
export type Change = z.infer<typeof change>;

export const healthEvent = entry.extend({
  type: z.literal('health'),
  before: health,
  after: health,
});

/** Someone revealed a connection Secret. */
export const revealEvent = entry.extend({
  type: z.literal('reveal'),
  by: z.string(),
  secret: z.string(),
});

export const activityEntry = z.discriminatedUnion('type', [
  change,
  healthEvent,
  revealEvent,
]);
export type ActivityEntry = z.infer<typeof activityEntry>;

/** Newest first. */
export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    /** Given only where the first page is the last, since counting a long history is slow. */
    totalItems: z.number().optional(),
    nextCursor: z.string().optional(),
    /** Why entries may be missing. */
    warnings: z.array(z.string()).optional(),
  });
}

export const paging = z.object({
  /** Defaults to 50. */
  limit: z.coerce.number().int().min(1).max(200).optional(),
  cursor: z.uuid('Not a cursor of this list').optional(),
});

const state = oneOrMore(changeState);
const type = oneOrMore(z.enum(['change', 'health', 'reveal']));

/**
 * `health`, `component`, `dependsOn` and `readOnly` select by how a resource is now, so they leave
 * out deleted ones. `q` also finds who, the action, the reason and the names of changed fields.
 */
export const changeFilter = resourceFilter
  .omit({ mustAct: true, expiresBefore: true })
  .extend({
    state,
    /** Only those that the caller could approve now. */
    awaitingMe: z.stringbool().optional(),
    /** Only those that the caller requested. */
    requestedByMe: z.stringbool().optional(),
  });
export const activityFilter = changeFilter.extend({ type });
export type ActivityFilter = z.infer<typeof activityFilter>;

/** Without `uid`: the resource that has the name now, or else the last that had it. */
export const historyQuery = paging.extend({
  state,
  uid: z.string().max(63).optional(),
});
export const resourceActivityQuery = historyQuery.extend({ type });

export const decisionRequest = z.strictObject({ comment: remark });

/** A value for each of a change's `secretFields`. */
export const secretsRequest = z.strictObject({
  values: z
    .array(z.strictObject({ path: fieldPath, value: z.string().min(1) }))
    .max(200),
});
export type SecretsRequest = z.infer<typeof secretsRequest>;
