/*
 * Compares what a managed resource asks for with what its provider observes.
 * Clouds respell values, so only a difference in meaning counts.
 */
import {
  canonicalJson,
  isJsonObject,
  type FieldPath,
  type JsonValue,
  type TreeObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { meanTheSame } from './respelling';

type Field = NonNullable<TreeObject['managed']>['fields'][number];
type Value = JsonValue | undefined;

function isUnset(value: Value): value is null | undefined {
  return value === undefined || value === null;
}

/** Terraform's blocks are an object on one side and a list of one on the other, depending on the API version. */
function unboxed(value: Value, other: Value): Value {
  return Array.isArray(value) && value.length === 1 && isJsonObject(other)
    ? value[0]
    : value;
}

/** Seeking partners takes time with the square of a list's length, so past this the list is not called drifted. */
const MAX_TRIES_PER_ITEM = 100;

/** Equal items come together this way, so most are the first that is tried. */
function sorted(items: JsonValue[]): JsonValue[] {
  return items
    .map(item => ({ item, text: canonicalJson(item).toLowerCase() }))
    .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
    .map(({ item }) => item);
}

/** Whether each item has a partner of its own, in any order, since most lists in clouds are sets. */
function haveSameItems(
  desired: JsonValue[],
  observed: JsonValue[],
  path: FieldPath,
): boolean {
  if (desired.length !== observed.length) return false;
  // A cloud adds fields to blocks, by which they would sort differently, but mostly keeps their order.
  const [wanted, left] = [desired, observed].map(list =>
    desired.some(isJsonObject) ? [...list] : sorted(list),
  );
  let tries = MAX_TRIES_PER_ITEM * wanted.length;
  for (const item of wanted) {
    const at = left.findIndex(
      candidate => !compare(item, candidate, path).some(field => field.drifted),
    );
    if (at < 0) return false;
    tries -= at + 1;
    if (tries < 0) break;
    left.splice(at, 1);
  }
  return true;
}

function differ(
  desired: JsonValue,
  observed: JsonValue,
  path: FieldPath,
): boolean {
  if (Array.isArray(desired) && Array.isArray(observed))
    return !haveSameItems(desired, observed, path);
  if (typeof desired === 'object' || typeof observed === 'object') return true;
  return !meanTheSame(String(desired), String(observed), path);
}

function compare(wanted: Value, seen: Value, path: FieldPath): Field[] {
  const [desired, observed] = [unboxed(wanted, seen), unboxed(seen, wanted)];
  const sides = [desired, observed].filter(side => !isUnset(side));
  if (sides.every(isJsonObject)) {
    const member = (side: Value, key: string) =>
      isJsonObject(side) && Object.hasOwn(side, key) ? side[key] : undefined;
    return [...new Set(sides.flatMap(Object.keys))]
      .sort()
      .flatMap(key =>
        compare(member(desired, key), member(observed, key), [...path, key]),
      );
  }
  // A list of one block, as most are, is shown field by field.
  if (
    Array.isArray(desired) &&
    Array.isArray(observed) &&
    [desired, observed].every(
      list => list.length === 1 && isJsonObject(list[0]),
    )
  )
    return compare(desired[0], observed[0], [...path, 0]);
  const drifted =
    !isUnset(desired) && !isUnset(observed) && differ(desired, observed, path);
  return [{ path, desired, observed, drifted }];
}

/** `spec.forProvider` beside `status.atProvider`. A field that only one side has is not drift. */
export function driftOf(forProvider: Value, atProvider: Value): Field[] {
  return compare(forProvider, atProvider, []);
}
