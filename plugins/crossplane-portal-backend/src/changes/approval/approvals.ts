/*
 * What a change needs approved, and whether it is still the change that was.
 */
import { ServiceUnavailableError } from '@backstage/errors';
import {
  sameValue,
  type Approval,
  type PolicyMatch,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { OutdatedError } from '../../model/errors';
import { isMoreDestructive } from '../../model/history/moreDestructive';
import type { ChangeRecord } from '../../model/history/records';

/** One that was given stands, unless its policy has come to name other approvers. */
export function approvalsFor(
  policies: PolicyMatch[],
  given: Approval[] = [],
): Approval[] {
  const asked = policies.flatMap(({ name, effect, message, approvers = [] }) =>
    effect === 'approve' ? [{ policy: name, message, approvers }] : [],
  );
  const isAsked = ({ policy }: Approval) =>
    asked.some(one => one.policy === policy);
  return [
    ...given.filter(one => one.approvedBy && !isAsked(one)),
    ...asked.map(one => {
      const same = given.find(
        ({ policy, approvers }) =>
          policy === one.policy && sameValue(approvers, one.approvers),
      );
      return { ...one, approvedBy: same?.approvedBy };
    }),
  ];
}

export function requireAsApproved(
  { preview: now }: ChangeRecord,
  { preview: approved }: ChangeRecord,
): void {
  if (isMoreDestructive(now, approved))
    throw new OutdatedError(
      'It would now delete parts that its preview did not show as deleted.',
    );
  if (approved?.state === 'complete' && now && now.state !== 'complete')
    throw new ServiceUnavailableError(
      `It cannot be fully previewed now, so it may do more than was shown. ${now.reason}`,
    );
}
