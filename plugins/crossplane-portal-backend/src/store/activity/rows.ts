/*
 * How an entry of the activity becomes a row. All columns but `entry` repeat a
 * part of it, so that an index can find it.
 */
import { createHash } from 'node:crypto';
import {
  formatPath,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  isOpen,
  proposalOf,
  type ActivityRecord,
  type ChangeRecord,
} from '../../model/history/records';

/** All that decides who may see an entry. There are few, however long the history, so a page asks about each. */
export interface Scope {
  cluster: string;
  offering: string;
  namespace: string;
  owners: string[];
  approvers: string[];
}

export interface Row {
  id: string;
  scope: string;
  type: string;
  resource: string;
  uid: string | null;
  state: string | null;
  actor: string | null;
  search: string;
  /** A `proposalOf`. */
  pull_request: string | null;
  open_for: string | null;
  due_at: number | null;
  revision: number;
  entry: string;
}

/** Most deliveries have ended by then. One that has not still holds its resource's lock. */
const RECHECK_MS = 5000;
const MAX_SEARCH_LENGTH = 4000;

export const shortDigestOf = (text: string) =>
  createHash('sha256').update(text).digest('base64url').slice(0, 22);

export function scopeOf(record: ActivityRecord): Scope {
  const { cluster, offering, namespace, owners } = record;
  const approvals = record.type === 'change' ? record.approvals : [];
  const approvers = [...new Set(approvals.flatMap(one => one.approvers))];
  return { cluster, offering, namespace, owners, approvers: approvers.sort() };
}

export function actorOf(record: ActivityRecord): string | undefined {
  if (record.type === 'health') return undefined;
  return record.type === 'change' ? record.requestedBy : record.by;
}

function wordsOf(record: ActivityRecord): (string | undefined)[] {
  if (record.type === 'health') return [record.type, record.after];
  if (record.type === 'reveal') return [record.type, record.secret];
  const { action, state, reason, diff } = record;
  const { name, title } = record.offeringAction ?? {};
  const fields = diff.map(({ path }) => formatPath(path));
  return [action, name, title, state, reason, ...fields];
}

/** PostgreSQL's text cannot hold a NUL. */
export const searchable = (text: string) =>
  text.toLowerCase().replace(/\p{Cc}/gu, ' ');

function dueAtOf({ untold, state, lapsesAt }: ChangeRecord): number | null {
  if (untold) return Date.now();
  if (state === 'applying') return Date.now() + RECHECK_MS;
  return lapsesAt ? Date.parse(lapsesAt) : null;
}

export function rowOf(record: ActivityRecord, revision = 0): Row {
  const { id, type, name, namespace, cluster, kind, offeringTitle } = record;
  const change = record.type === 'change' ? record : undefined;
  const resource = resourceKey(record);
  const actor = actorOf(record);
  const words = [name, namespace, cluster, kind, offeringTitle, actor];
  const owners = record.owners.map(ref => ref.split('/').pop());
  return {
    id,
    type,
    resource,
    revision,
    scope: shortDigestOf(JSON.stringify(scopeOf(record))),
    uid: record.uid ?? null,
    state: change?.state ?? null,
    actor: actor ?? null,
    search: searchable(
      [...words, ...owners, ...wordsOf(record)].join(' '),
    ).slice(0, MAX_SEARCH_LENGTH),
    pull_request: change?.pullRequest
      ? proposalOf(change.pullRequest.url, change)
      : null,
    open_for: change && (isOpen(change) || change.unseen) ? resource : null,
    due_at: change ? dueAtOf(change) : null,
    entry: JSON.stringify(record),
  };
}

export const recordIn = <Record extends ActivityRecord = ActivityRecord>({
  entry,
}: Pick<Row, 'entry'>): Record => JSON.parse(entry);
