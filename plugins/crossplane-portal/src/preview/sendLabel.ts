import type { DryRunResult } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';
import { asksApproval } from './verdict';

/** What a button says in place of its own verb, where pressing it only asks for the change. */
export function sendLabel(
  { policies, delivery }: Pick<DryRunResult, 'policies' | 'delivery'>,
  t: ReturnType<typeof useT>,
): string | undefined {
  if (policies?.some(asksApproval)) return t('changes.approval.ask');
  return delivery === 'pull-request' ? t('form.review.propose') : undefined;
}
