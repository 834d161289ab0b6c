import type { RevisionInfo } from '@crossplane-portal/plugin-crossplane-portal-common';

export const NO_DATA_BACK =
  'A rollback cannot bring data back. A part that was deleted is made anew and empty, with new credentials.';

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export function someOf(items: string[], most: number): string {
  const more = items.length > most ? ` and ${items.length - most} more` : '';
  return items.slice(0, most).join(', ') + more;
}

/** One that the cluster no longer has is known only by its name. */
export const revisionWords = ({ name, revision }: RevisionInfo) =>
  `revision ${revision || name}`;
