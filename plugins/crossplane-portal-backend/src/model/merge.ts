/*
 * The three-way merge of an edit: what the user read, what they want, and what
 * the cluster has now. The user saw only redacted values, so nothing here may
 * reveal whether a guess at one is right.
 */
import {
  isJsonObject,
  originOf,
  REDACTED,
  sameValue,
  valueAt,
  type FieldPath,
  type JsonObject,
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
}

export interface Merge {
  edits: Edit[];
  /** Fields that both the user and someone else changed, differently. */
  conflicts: FieldPath[];
  /** Markers whose value cannot be told for certain. */
  unresolved: FieldPath[];
}

/** Puts the live values back where the wanted value has markers. */
function restore(wanted: JsonValue, shown: Maybe, live: Maybe): JsonValue {
  if (wanted === REDACTED)
    return shown === REDACTED && live !== undefined ? live : wanted;
  const inner = (value: JsonValue, step: string | number) =>
    restore(value, valueAt(shown, [step]), valueAt(live, [step]));
  if (Array.isArray(wanted)) {
    if (!Array.isArray(shown) || !redactedPathsIn(wanted, []).length)
      return wanted;
    return wanted.map((item, i) => inner(item, originOf(i, wanted, shown)));
  }
  return isJsonObject(wanted)
    ? Object.fromEntries(
        Object.entries(wanted).map(([key, member]) => [
          key,
          inner(member, key),
        ]),
      )
    : wanted;
}

/** Merges three ways, field by field. A list is one field. */
export function mergeSpecs(specs: Sides<JsonObject>): Merge {
  const merge: Merge = { edits: [], conflicts: [], unresolved: [] };

  function visit(path: string[], { base, wanted, live, shown }: Sides): void {
    if (sameValue(base, wanted)) return;
    if (
      isJsonObject(wanted) &&
      isJsonObject(live) &&
      (base === undefined || isJsonObject(base))
    ) {
      for (const key of new Set([
        ...Object.keys(base ?? {}),
        ...Object.keys(wanted),
      ])) {
        const [b, w, l, s] = [base, wanted, live, shown].map(side =>
          valueAt(side, [key]),
        );
        visit([...path, key], { base: b, wanted: w, live: l, shown: s });
      }
      return;
    }
    // Comparing with the real live value instead would let a caller test guesses at a password.
    if (sameValue(wanted, shown)) return;
    if (!sameValue(base, shown)) {
      merge.conflicts.push(path);
      return;
    }
    const value =
      wanted === undefined ? undefined : restore(wanted, shown, live);
    merge.unresolved.push(...redactedPathsIn(value, path));
    merge.edits.push({ path, value });
  }

  visit(['spec'], specs);
  return merge;
}
