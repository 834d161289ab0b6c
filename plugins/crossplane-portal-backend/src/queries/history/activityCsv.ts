import {
  formatPath,
  type ActivityEntry,
  type ActivityFilter,
  type ChangedField,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { csvOf } from '../platform/inventoryCsv';
import { listActivity } from './pages';
import type { HistorySources } from './shown';

const MAX_ROWS = 10_000;
const PAGE = 500;
/** A spreadsheet's cell holds 32,767 characters. */
const MAX_CELL_LENGTH = 30_000;

const COLUMNS = [
  'time',
  'cluster',
  'offering',
  'namespace',
  'name',
  'type',
  'action',
  'state',
  'origin',
  'by',
  'reason',
  'details',
  'monthlyBefore',
  'monthlyAfter',
  'currency',
  'decisions',
  'note',
  'pullRequest',
  'id',
  'problem',
] as const;

const textOf = (value?: JsonValue) => JSON.stringify(value) ?? 'not set';

function lineOf({ path, before, after, unknown }: ChangedField): string {
  const values = unknown ? 'changed' : `${textOf(before)} to ${textOf(after)}`;
  return `${formatPath(path)}: ${values}`;
}

function cellsOf(entry: ActivityEntry) {
  if (entry.type === 'health')
    return { details: `${entry.before} to ${entry.after}` };
  if (entry.type === 'reveal') return { by: entry.by, details: entry.secret };
  const { action, state, origin, reason, note, cost } = entry;
  const details = entry.diff.map(lineOf).join('\n');
  return {
    action: entry.offeringAction?.name ?? action,
    state,
    origin,
    reason,
    note,
    by: entry.requestedBy,
    details:
      details.length > MAX_CELL_LENGTH
        ? `${details.slice(0, MAX_CELL_LENGTH)} (cut short)`
        : details,
    monthlyBefore: cost?.before?.toString(),
    monthlyAfter: cost?.after?.toString(),
    currency: cost?.currency,
    decisions: entry.decisions
      .map(({ by, decision, comment }) =>
        [`${decision} by ${by}`, comment].filter(Boolean).join(': '),
      )
      .join('\n'),
    pullRequest: entry.pullRequest?.url,
  };
}

export async function exportActivity(
  sources: HistorySources,
  access: Access,
  filter: ActivityFilter,
): Promise<string> {
  const rows = [];
  const problems = new Set<string>();
  let cursor: string | undefined;
  do {
    const query = { ...filter, cursor, limit: PAGE };
    const page = await listActivity(sources, access, query);
    for (const entry of page.items) {
      const { cluster, offering, namespace, name, type, id } = entry;
      const place = { cluster, offering, namespace, name, type, id };
      rows.push({ ...place, time: entry.createdAt, ...cellsOf(entry) });
    }
    for (const warning of page.warnings ?? []) problems.add(warning);
    cursor = page.nextCursor;
  } while (cursor && rows.length < MAX_ROWS);
  if (cursor)
    problems.add(
      `These are the newest ${rows.length} entries. Narrow the filter for older ones.`,
    );
  return csvOf(
    COLUMNS,
    rows,
    [...problems].map(problem => ({ problem })),
  );
}
