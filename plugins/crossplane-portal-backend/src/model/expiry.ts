import {
  annotations,
  expiry,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';

const MAX_QUOTED_LENGTH = 64;

export type Expiry = Pick<
  ResourceSummary,
  'expiresAt' | 'invalidExpiry' | 'onExpiry'
>;

/** Reads the expiry annotation as RFC 3339. `Date.parse` would make a day in 2001 of "sprint 12". */
export function readExpiry(annotation: string | undefined): Expiry {
  const text = annotation?.trim();
  if (!text) return {};
  // The RFC also allows lower-case letters, and a space before the time.
  const expiresAt = text.toUpperCase().replace(' ', 'T');
  if (expiry.safeParse(expiresAt).success) return { expiresAt };
  const start = Buffer.from(text.slice(0, MAX_QUOTED_LENGTH)).toString();
  return {
    invalidExpiry: text.length > MAX_QUOTED_LENGTH ? `${start}…` : start,
  };
}

/** What a resource's annotations say of its expiry. Any value of `on-expiry` but `delete` deletes nothing. */
export function expiryIn(notes: (key: string) => string | undefined): Expiry {
  const deletes =
    notes(annotations.onExpiry)?.trim().toLowerCase() === 'delete';
  return {
    ...readExpiry(notes(annotations.expiresAt)),
    ...(deletes && { onExpiry: 'delete' }),
  };
}
