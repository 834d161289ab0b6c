export const EXTENSION_DAYS = 7;

/** The expiry after one extension, from the later of now and the expiry. A bare date that is still ahead stays one. */
export function extendedExpiry(expiresAt: string, now: number): string {
  const expiry = Date.parse(expiresAt);
  const later = new Date(
    Math.max(expiry, now) + EXTENSION_DAYS * 86_400_000,
  ).toISOString();
  return expiry > now && !expiresAt.includes('T')
    ? later.slice(0, 10)
    : later.replace(/\.\d+Z$/, 'Z');
}
