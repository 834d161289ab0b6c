/*
 * The three-way merge of an edit: what the user read, what they want, and what
 * the cluster has now. The user saw only redacted values, so nothing here may
 * reveal whether a guess at one is right.
 */
import {
  isJsonObject,
  memberSchema,
  originsOf,
  REDACTED,
  sameValue,
  valueAt,
  type FieldPath,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Edit } from './edits';
import { redactedPathsIn } from './redaction';

type Maybe = JsonValue | undefined;

export interface Sides<Value = Maybe> {
  /** As the user read it, redacted. */
  base: Value;
  /** As the user wants it, with markers where they left a redacted value alone. */
  wanted: Value;
  live: Value;
  /** The live value, redacted like `base`. */
  shown: Value;
  /** The versions of the masked values, as read and as they are now. Without them, a change to one goes unnoticed. */
  baseVersions?: Value;
  liveVersions?: Value;
}

export interface Merge {
  edits: Edit[];
  /** Fields that both the user and someone else changed, differently. */
  conflicts: FieldPath[];
  /** Markers whose value cannot be told for certain. */
  unresolved: FieldPath[];
}

/** Puts the live values back where the wanted value has markers. */
function restore(
  wanted: JsonValue,
  shown: Maybe,
  live: Maybe,
  schema: JsonSchema | undefined,
): JsonValue {
  if (wanted === REDACTED)
    return shown === REDACTED && live !== undefined ? live : wanted;
  const inner = (value: JsonValue, step: string | number, node?: JsonSchema) =>
    restore(value, valueAt(shown, [step]), valueAt(live, [step]), node);
  if (Array.isArray(wanted)) {
    if (!Array.isArray(shown) || !redactedPathsIn(wanted, []).length)
      return wanted;
    const origins = originsOf(wanted, shown, schema);
    return wanted.map((item, i) => inner(item, origins[i], schema?.items));
  }
  return isJsonObject(wanted)
    ? Object.fromEntries(
        Object.entries(wanted).map(([key, member]) => [
          key,
          inner(member, key, memberSchema(schema, key)),
        ]),
      )
    : wanted;
}

function memberOf(sides: Sides, key: string): Sides {
  return {
    base: valueAt(sides.base, [key]),
    wanted: valueAt(sides.wanted, [key]),
    live: valueAt(sides.live, [key]),
    shown: valueAt(sides.shown, [key]),
    baseVersions: valueAt(sides.baseVersions, [key]),
    liveVersions: valueAt(sides.liveVersions, [key]),
  };
}

/** Merges three ways, field by field. A list is one field. */
export function mergeSpecs(
  specs: Sides<JsonObject>,
  specSchema?: JsonSchema,
): Merge {
  const edits: Edit[] = [];
  const conflicts: FieldPath[] = [];

  function visit(path: string[], sides: Sides, schema?: JsonSchema): void {
    const { base, wanted, live, shown } = sides;
    // Only leaves are compared, so that no value is read once for each level above it.
    if (
      isJsonObject(wanted) &&
      isJsonObject(live) &&
      (base === undefined || isJsonObject(base))
    ) {
      for (const key of Object.keys({ ...base, ...wanted }))
        visit([...path, key], memberOf(sides, key), memberSchema(schema, key));
      return;
    }
    // Comparing with the real live value instead would let a caller test guesses at a password.
    if (sameValue(wanted, base) || sameValue(wanted, shown)) return;
    if (
      !sameValue(base, shown) ||
      !sameValue(sides.baseVersions, sides.liveVersions)
    ) {
      conflicts.push(path);
      return;
    }
    const value =
      wanted === undefined ? undefined : restore(wanted, shown, live, schema);
    edits.push({ path, value });
  }

  visit(['spec'], specs, specSchema);
  const unresolved = edits.flatMap(({ path, value }) =>
    redactedPathsIn(value, path),
  );
  return { edits, conflicts, unresolved };
}
