import { namespacedName } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { CostLine } from '../../model/cost/sums';
import { csvOf } from '../platform/inventoryCsv';
import type { InventoryGap } from '../platform/inventoryGaps';

const COLUMNS = [
  'cluster',
  'offering',
  'namespace',
  'name',
  'owner',
  'system',
  'components',
  'monthlyEstimate',
  'currency',
  'includedIn',
  'problem',
  'environment',
] as const;

function costCellsOf({ price, includedIn }: CostLine, currency: string) {
  if (includedIn)
    return { includedIn: `${includedIn.kind} ${namespacedName(includedIn)}` };
  return price.type === 'known'
    ? { monthlyEstimate: String(price.monthly), currency }
    : { problem: `No price: ${price.problem}.` };
}

/** A row for each resource. Only those that count have an amount, so the column adds up to the total. */
export function costsCsv(
  lines: CostLine[],
  gaps: InventoryGap[],
  currency: string,
): string {
  return csvOf(
    COLUMNS,
    lines.map(line => ({ ...line.summary, ...costCellsOf(line, currency) })),
    gaps,
  );
}
