/*
 * What the history stores. The database holds these shapes, so fields can only be
 * added. None holds a secret value.
 */
import {
  OPEN_STATES,
  resourceKey,
  WAITING_STATES,
  type ActivityEntry,
  type Change,
  type ChangedField,
  type ChangeState,
  type CreateRequest,
  type Decision,
  type FieldPath,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { v7 } from 'uuid';
import type { AbsentCaller } from '../caller';

/** Whose it was when it happened, so that a later owner of the namespace does not inherit it. */
interface Owned {
  owners: string[];
}

/** What it takes to make a change without its requester's call. */
export type Order =
  | { type: 'create'; request: CreateRequest }
  | { type: 'settings'; fields: ChangedField[] }
  | { type: 'protection'; enabled: boolean }
  | { type: 'reconcile' }
  /** `expiresAt` is set where that date, and no person, asks for it. */
  | { type: 'delete'; expiresAt?: string };

export interface Pending {
  order: Order;
  requester: AbsentCaller;
  secretFields: FieldPath[];
  /** Of the object that the last attempt started from. */
  generation?: number;
}

/**
 * How far a change that is `applying` has come. `sending` and `unconfirmed` may have arrived.
 * The caller of an `unconfirmed` one was told so, and decides whether to send it again.
 */
export type Progress = 'unsent' | 'sending' | 'unconfirmed';

export interface ChangeRecord
  extends Omit<Change, 'allowed' | 'secretFields'>, Owned {
  /** Dropped once the change has been delivered or has ended. */
  pending?: Pending;
  progress?: Progress;
  /** Since when it has been `applying`, through all its attempts. */
  applyingSince?: string;
  /** Whether the people that its state concerns have yet to be notified. */
  untold?: boolean;
  /** Whether it goes on without a call whose reply would tell its outcome. */
  resumed?: boolean;
  /** Whether a watch has yet to show it, which must not take it for a change by other means. */
  unseen?: boolean;
  /** The resource version that it was planned from. What a watch shows up to that is not its doing. */
  baseVersion?: string;
  /** The resource version that it wrote, where the API server has said. */
  version?: string;
  requestId?: string;
  /** For a delete on expiry: that date. */
  expiredAt?: string;
  /** For a delete on expiry: who asked for it by setting that in the portal. */
  expirySetBy?: string[];
  /** Where its pull request can be asked for. */
  hosted?: { repository: string; number: number };
}

export type EventRecord = Exclude<ActivityEntry, Change> & Owned;
export type ActivityRecord = ChangeRecord | EventRecord;

export function addressOf(entry: ResourceAddress): ResourceAddress {
  const { cluster, offering, namespace, name } = entry;
  return { cluster, offering, namespace, name };
}

/** Keeps the entries of one millisecond in order. */
let made = 0;

/** What every entry starts from. Its id sorts by `at`. */
export function entryAbout(
  subject: ResourceAddress &
    Owned &
    Pick<Change, 'uid' | 'kind' | 'offeringTitle'>,
  at = Date.now(),
) {
  const { uid, kind, offeringTitle, owners } = subject;
  return {
    ...addressOf(subject),
    id: v7({ msecs: at, seq: made++ % 2 ** 31 }),
    createdAt: new Date(at).toISOString(),
    uid,
    kind,
    offeringTitle,
    owners,
  };
}

export function newChange(
  entry: ReturnType<typeof entryAbout>,
  given: Pick<ChangeRecord, 'action' | 'state' | 'origin' | 'diff'> &
    Partial<ChangeRecord>,
): ChangeRecord {
  return {
    ...entry,
    type: 'change',
    updatedAt: entry.createdAt,
    warnings: [],
    approvals: [],
    decisions: [],
    ...given,
  };
}

export const isWaiting = ({ state }: Pick<Change, 'state'>) =>
  WAITING_STATES.includes(state);

export const isOpen = ({ state }: Pick<Change, 'state'>) =>
  OPEN_STATES.includes(state);

export const unapproved = ({ approvals }: Pick<Change, 'approvals'>) =>
  approvals.filter(({ approvedBy }) => !approvedBy);

/** The record in another state, without what only the former one needed. */
export function movedTo(
  record: ChangeRecord,
  state: ChangeState,
  more: Partial<ChangeRecord> = {},
): ChangeRecord {
  const isUndelivered = state === 'applying' || isWaiting({ state });
  const updatedAt = new Date().toISOString();
  return {
    ...record,
    state,
    updatedAt,
    applyingSince:
      state === 'applying' ? (record.applyingSince ?? updatedAt) : undefined,
    note: undefined,
    progress: undefined,
    lapsesAt: undefined,
    pending: isUndelivered ? record.pending : undefined,
    unseen: record.unseen && (state === 'proposed' || state === 'applied'),
    // Anyone else has the outcome in the reply to their call, or on the Git host.
    untold:
      state !== 'applying' && (record.approvals.length > 0 || record.resumed),
    ...more,
  };
}

export const lapseIn = (hours: number) =>
  new Date(Date.now() + hours * 3_600_000).toISOString();

/** The record of a change that may go ahead, and that nobody's call is carrying. */
export function readyToResume(
  record: ChangeRecord,
  lapseHours: number,
): ChangeRecord {
  const resumed = { ...record, resumed: true };
  return record.pending?.secretFields.length
    ? movedTo(resumed, 'awaiting-secrets', { lapsesAt: lapseIn(lapseHours) })
    : movedTo(resumed, 'applying', { progress: 'unsent' });
}

export const hasLapsed = ({ lapsesAt }: ChangeRecord) =>
  Date.parse(lapsesAt ?? '') <= Date.now();

export function decided(
  record: ChangeRecord,
  by: string,
  { comment, ...what }: Pick<Decision, 'decision' | 'policies' | 'comment'>,
): ChangeRecord {
  const at = new Date().toISOString();
  const decision = { ...what, by, at, comment: comment || undefined };
  return { ...record, decisions: [...record.decisions, decision] };
}

export function withdrawnBy(
  record: ChangeRecord,
  by: string,
  { comment }: Pick<Decision, 'comment'>,
): ChangeRecord {
  return movedTo(
    decided(record, by, { decision: 'withdrawn', policies: [], comment }),
    'withdrawn',
    { untold: by !== record.requestedBy },
  );
}

/** Names one resource's change in a pull request, since a wave's has those of many. */
export const proposalOf = (url: string, address: ResourceAddress) =>
  `${url} ${resourceKey(address)}`;
