import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';
import { moneyText } from '../ui/money';

/** A change's estimate in one line. There is a difference only if both sides are known. */
export function costText(
  { action, cost }: Pick<Change, 'action' | 'cost'>,
  t: ReturnType<typeof useT>,
): string | undefined {
  if (!cost) return undefined;
  const { currency, before, after } = cost;
  const monthly = (amount?: number) =>
    amount === undefined
      ? t('cost.unknown')
      : t('cost.monthly', { amount: moneyText(amount, currency) });
  if (action === 'create' || before === after) return monthly(after);
  if (action === 'delete')
    return before === undefined
      ? monthly()
      : t('cost.less', { amount: moneyText(before, currency) });
  if (before === undefined || after === undefined)
    return `${monthly(before)} → ${monthly(after)}`;
  return t(`cost.${after > before ? 'rise' : 'fall'}`, {
    before: moneyText(before, currency),
    after: moneyText(after, currency),
    amount: moneyText(Math.abs(after - before), currency),
  });
}
