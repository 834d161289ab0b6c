/*
 * Drafts, copies and template parameters never hold a masked value. A marker takes its place in the
 * spec, and so follows its row or key through every edit. The form does not go on while one is left.
 */

import {
  isJsonObject,
  REDACTED,
  replaceSecrets,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export const EMPTIED = '[enter again]';

/** A spec that is safe to store. What an edit has left as it was read stays so. */
export function withSecretsEmptied(
  schema: JsonSchema,
  spec: JsonObject,
): JsonObject {
  return replaceSecrets(schema, spec, value =>
    value === '' || value === REDACTED ? value : EMPTIED,
  );
}

/** For a new resource, which has no stored value that `[redacted]` could stand for. */
export function withRedactedEmptied(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(withRedactedEmptied);
  if (!isJsonObject(value)) return value === REDACTED ? EMPTIED : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      key,
      withRedactedEmptied(member),
    ]),
  );
}
