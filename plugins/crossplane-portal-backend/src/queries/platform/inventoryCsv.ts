import type { Retirable } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { InventoryGap } from './inventoryGaps';

const COLUMNS = [
  'cluster',
  'offering',
  'namespace',
  'name',
  'kind',
  'owner',
  'system',
  'components',
  'health',
  'healthSince',
  'stale',
  'createdAt',
  'expiresAt',
  'reasons',
  'entityRef',
  'problem',
  'environment',
] as const;

type Row<Column extends string> = Partial<
  Record<Column, string | string[] | boolean>
>;

/**
 * A spreadsheet runs a cell that starts with one of `=+-@`, and may split cells at
 * a semicolon, tab or line break despite the quotes. An apostrophe makes each part text.
 */
export function csvCell(text: string): string {
  return `"${text.replace(/(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
}

/** Each gap is a row without a name, before the resources, so that the file does not pass for complete. */
export function csvOf<Column extends string>(
  columns: readonly Column[],
  items: Row<Column>[],
  gaps: Pick<InventoryGap, 'problem'>[],
): string {
  const rows: Row<string>[] = [
    ...gaps.map(gap => ({ ...gap, problem: `INCOMPLETE: ${gap.problem}` })),
    ...items,
  ];
  return [
    columns,
    ...rows.map(row =>
      columns.map(column => [row[column] ?? ''].flat().join(' ')),
    ),
  ]
    .map(cells => `${cells.map(csvCell).join(',')}\r\n`)
    .join('');
}

export function inventoryCsv(
  items: Retirable['items'],
  gaps: InventoryGap[],
): string {
  const rows = items.map(item => ({
    ...item,
    problem:
      item.invalidExpiry && `Its expiry "${item.invalidExpiry}" is not a date.`,
  }));
  return csvOf(COLUMNS, rows, gaps);
}
