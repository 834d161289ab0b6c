/*
 * What a change needs approved, and whether it is still the change that was.
 */
import { ServiceUnavailableError } from '@backstage/errors';
import {
  formatPath,
  refusal,
  sameValue,
  type Approval,
  type PolicyMatch,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded, OutdatedError } from '../../model/errors';
import { isMoreDestructive } from '../../model/history/moreDestructive';
import type { ChangeRecord } from '../../model/history/records';
import { diffOf, isMasked, withChanges } from '../../model/history/settings';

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

/** The fields that would get another value than was shown, as when a schema's default has changed. */
function alteredFields({ diff: now }: ChangeRecord, { diff }: ChangeRecord) {
  return diffOf(withChanges({}, diff), withChanges({}, now)).filter(
    field => !isMasked(field),
  );
}

export function requireAsApproved(
  record: ChangeRecord,
  approved: ChangeRecord,
): void {
  const { preview: now } = record;
  const isUnclear =
    approved.preview?.state === 'complete' && now && now.state !== 'complete';
  // A change of Composition counts as destructive for the mere lack of a preview, which may pass.
  const showsLosses = now?.parts.some(({ action }) => action === 'delete');
  if ((showsLosses || !isUnclear) && isMoreDestructive(now, approved.preview))
    throw coded(OutdatedError, refusal('more-destructive-than-approved'));
  if (isUnclear)
    throw coded(
      ServiceUnavailableError,
      refusal('preview-now-unclear', { reason: String(now.reason) }),
    );
  const altered = approved.approvals.length
    ? alteredFields(record, approved).map(({ path }) => formatPath(path))
    : [];
  if (altered.length)
    throw coded(
      OutdatedError,
      refusal('differs-from-approved', { fields: altered.join(', ') }),
    );
}
