import type { OfferingSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useT } from '../translation';
import { moneyText } from '../ui/money';
import { Note } from '../ui/Note';

/** What a request costs that keeps every default. Other settings may cost more or less. */
export function DefaultCost({ offering }: { offering: OfferingSummary }) {
  const { defaultCost: cost } = offering;
  const t = useT();
  return cost ? (
    <Note>
      {t('offerings.defaultCost', {
        amount: moneyText(cost.monthly, cost.currency),
      })}
    </Note>
  ) : null;
}
