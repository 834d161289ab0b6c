/* What a preview means for the person who is about to send its change. */

import type {
  ChangeCost,
  PolicyMatch,
  Preview,
  PreviewPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export type PreviewAnswer =
  | { type: 'waiting' }
  /** A call that failed arrives too, as a preview that is `unavailable`. */
  | {
      type: 'arrived';
      preview: Preview;
      cost?: ChangeCost;
      policies?: PolicyMatch[];
      retriable?: boolean;
    }
  /** The backend would refuse the change itself. */
  | { type: 'refused'; error: Error };

export const partsToBe = ({ parts }: Preview, action: PreviewPart['action']) =>
  parts.filter(part => part.action === action);

export const asksApproval = ({ effect }: PolicyMatch) => effect === 'approve';

/** A policy can depend on the preview, so the dry run that has one overrules an `earlier` one without. */
export const policiesOf = (answer: PreviewAnswer, earlier?: PolicyMatch[]) =>
  answer.type === 'arrived' && !answer.retriable ? answer.policies : earlier;

/** Whether all is known, and nothing is lost or would fail. */
export function isHarmless(answer: PreviewAnswer): boolean {
  if (answer.type !== 'arrived') return false;
  const { state, destructive, fatal, parts } = answer.preview;
  return (
    !answer.policies?.length &&
    state === 'complete' &&
    !destructive &&
    !fatal &&
    !parts.some(({ refusal }) => refusal)
  );
}

export const changesNothing = (answer: PreviewAnswer) =>
  answer.type === 'arrived' &&
  isHarmless(answer) &&
  answer.preview.parts.every(({ action }) => action === 'keep');

function lossesOf(preview: Preview): string[] {
  const unseen =
    preview.destructive && preview.state !== 'complete' ? ['unseen'] : [];
  const deleted = partsToBe(preview, 'delete').map(
    ({ kind, namespace, name, parent, resourceName, staysInCloud }) =>
      JSON.stringify([
        kind,
        namespace,
        name,
        parent,
        resourceName,
        !staysInCloud,
      ]),
  );
  return [...unseen, ...deleted];
}

/** Whether the later preview destroys something that the one who saw the earlier did not agree to. */
export function losesMore(earlier: Preview, later: Preview): boolean {
  if (!later.destructive) return false;
  const agreed = lossesOf(earlier);
  return (
    !earlier.destructive || lossesOf(later).some(loss => !agreed.includes(loss))
  );
}
