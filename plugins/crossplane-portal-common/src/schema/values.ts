/*
 * Reading and comparing JSON that users wrote. Any key can occur in it, so only own properties
 * count, and a member that is `undefined` counts as absent.
 */

import {
  isJsonObject,
  type FieldPath,
  type JsonObject,
  type JsonValue,
} from '../wire/json';

/**
 * Where a value sits, such as `['spec', 'users', 0, 'name']`.
 * @public
 */
export type ValuePath = Readonly<FieldPath>;

/** Reads an own property, since a spec field may be called `constructor`. */
export function ownProperty<T>(
  record: Readonly<Record<string, T>> | undefined,
  key: string,
): T | undefined {
  return record && Object.prototype.hasOwnProperty.call(record, key)
    ? record[key]
    : undefined;
}

export function definedEntries(object: JsonObject): [string, JsonValue][] {
  return Object.entries(object).filter(
    (entry): entry is [string, JsonValue] => entry[1] !== undefined,
  );
}

export function valueAt(
  root: JsonValue | undefined,
  path: ValuePath,
): JsonValue | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value) && typeof step === 'number') value = value[step];
    else if (isJsonObject(value)) value = ownProperty(value, String(step));
    else return undefined;
  }
  return value;
}

/** Equal for equal values, whatever the order of their keys. */
export function canonicalJson(value: JsonValue | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (!isJsonObject(value)) return JSON.stringify(value) ?? '';
  const members = definedEntries(value).map(
    ([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`,
  );
  return `{${members.sort().join()}}`;
}

/** Whatever the order of keys. It stops at the first difference. */
export function sameValue(
  a: JsonValue | undefined,
  b: JsonValue | undefined,
): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, i) => sameValue(item, b[i]));
  if (!isJsonObject(a) || !isJsonObject(b)) return Object.is(a, b);
  const members = definedEntries(a);
  return (
    members.every(([key, member]) => sameValue(member, ownProperty(b, key))) &&
    members.length === definedEntries(b).length
  );
}

/**
 * A path as people write it: `spec.users[0].name`, `spec.tags["a.b/c"]`.
 * @public
 */
export function formatPath(path: ValuePath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number') return `[${step}]`;
      if (!/^[\w$-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}
