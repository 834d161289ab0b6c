/*
 * A masked value reads the same whatever it is, so an edit's base cannot show
 * that someone has replaced it. Its version can. That is a keyed digest, whose
 * key never leaves the backend, so a guess can be checked against it only by
 * overwriting the value with that guess, in an audited edit.
 */
import { createHmac, type KeyObject } from 'node:crypto';
import {
  canonicalJson,
  checkLimits,
  isJsonObject,
  valueAt,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { redactedPathsIn } from './redaction';

/**
 * The shape of the spec, cut down to the fields that hide something, with a
 * version for each. Equal values differ in version between fields and resources,
 * and a list has one for all its items, so that nobody can put a guess beside a
 * value and compare the two.
 */
export function maskedVersionsOf(
  key: KeyObject,
  uid: string,
  specs: { live: JsonObject; shown: JsonObject },
): JsonObject {
  const digest = (...parts: (JsonValue | undefined)[]) =>
    createHmac('sha256', key)
      .update(parts.map(canonicalJson).join())
      .digest('base64url')
      .slice(0, 22);

  function visit(place: string, shown: JsonObject, live?: JsonValue) {
    const versions: [string, JsonValue][] = [];
    for (const [name, member] of Object.entries(shown)) {
      const value = valueAt(live, [name]);
      if (isJsonObject(member)) {
        const inner = visit(digest(place, name), member, value);
        if (Object.keys(inner).length) versions.push([name, inner]);
      } else if (redactedPathsIn(member, []).length) {
        // What is past the limits of a request cannot be edited, and may be too deep to walk.
        if (!checkLimits(value))
          versions.push([name, digest(place, name, value)]);
      }
    }
    return Object.fromEntries(versions);
  }
  return visit(uid, specs.shown, specs.live);
}
