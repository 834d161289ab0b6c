import type {
  Preview,
  PreviewPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';

const lossOf = (part: PreviewPart) =>
  JSON.stringify([part.parent, part.resourceName, part.kind, part.name]);

const deletedIn = (preview?: Preview) =>
  preview?.parts.filter(({ action }) => action === 'delete') ?? [];

/** Whether a change would now delete anything that its approvers did not see it delete. */
export function isMoreDestructive(
  now: Preview | undefined,
  approved: Preview | undefined,
): boolean {
  if (!now?.destructive) return false;
  if (!approved?.destructive) return true;
  const accepted = new Map(deletedIn(approved).map(p => [lossOf(p), p]));
  return deletedIn(now).some(part => {
    const before = accepted.get(lossOf(part));
    return !before || (!!before.staysInCloud && !part.staysInCloud);
  });
}
