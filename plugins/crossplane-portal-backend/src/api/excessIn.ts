import {
  excessOf,
  isJsonObject,
  type FieldError,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/**
 * The first field of a body that is too deep, too large or not exact. Nothing
 * may walk a body before this has passed it.
 */
export function excessIn(body: unknown): FieldError | undefined {
  for (const [field, value] of Object.entries(isJsonObject(body) ? body : {})) {
    const excess = excessOf({ [field]: value });
    // A form shows no base, which is the spec as it was read.
    if (excess) return { path: [field === 'base' ? 'spec' : field], ...excess };
  }
  return undefined;
}
