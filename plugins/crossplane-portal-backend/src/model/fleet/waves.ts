import {
  refusal,
  type RolloutRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuse } from '../errors';

/** Waves as rising totals of resources. Numbers and shares can be mixed, so one that adds nobody is dropped. */
export function totalsOf(
  waves: RolloutRequest['waves'],
  resources: number,
): number[] {
  const highest = { number: 0, share: 0 };
  const totals: number[] = [];
  for (const [i, wave] of waves.entries()) {
    const type = typeof wave === 'number' ? 'number' : 'share';
    const size = parseInt(String(wave), 10);
    if (size <= highest[type] || highest.share === 100)
      refuse(['waves', i], refusal('waves-not-growing'));
    highest[type] = size;
    const wanted =
      type === 'number' ? size : Math.ceil((resources * size) / 100);
    const total = Math.min(wanted, resources);
    if (total > (totals.at(-1) ?? 0)) totals.push(total);
  }
  return totals;
}
