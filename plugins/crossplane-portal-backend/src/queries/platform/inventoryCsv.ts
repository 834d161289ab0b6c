import type { Retirable } from '@crossplane-portal/plugin-crossplane-portal-common';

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
] as const;

/**
 * A spreadsheet runs a cell that starts with one of `=+-@`, and may split cells at
 * a semicolon, tab or line break despite the quotes. An apostrophe makes each part text.
 */
export function csvCell(text: string): string {
  return `"${text.replace(/(^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
}

export function inventoryCsv(items: Retirable['items']): string {
  const rows = [
    COLUMNS,
    ...items.map(item =>
      COLUMNS.map(column => [item[column] ?? ''].flat().join(' ')),
    ),
  ];
  return rows.map(row => `${row.map(csvCell).join(',')}\r\n`).join('');
}
