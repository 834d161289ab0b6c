/* Telling which item of one version of a list is which item of another. */

import type { JsonSchema, JsonValue } from '../wire/json';
import { memberSchema } from './defaults';
import { canonicalJson, valueAt } from './values';

/** What tells an item from the others of a keyed list or a set. Any other list has no such thing. */
export function itemKeyOf(
  list: JsonSchema | undefined,
  item: JsonValue,
): string | undefined {
  if (list?.['x-kubernetes-list-type'] === 'set') return canonicalJson(item);
  const keys = list?.['x-kubernetes-list-map-keys'];
  if (!keys?.length) return undefined;
  return canonicalJson(
    keys.map(
      key =>
        valueAt(item, [key]) ?? memberSchema(list?.items, key)?.default ?? null,
    ),
  );
}

/** Finds the one old item that looks like a given item in some respect. */
function onlyBy(
  old: JsonValue[],
  respect: (item: JsonValue) => string | undefined,
) {
  const places = new Map<string | undefined, number | undefined>();
  for (const [index, item] of old.entries()) {
    const key = respect(item);
    if (key) places.set(key, places.has(key) ? undefined : index);
  }
  return (item: JsonValue) => places.get(respect(item));
}

/**
 * For each item of an edited list, which of the `old` items it is. A guess could
 * give one user another's password, so doubt gives -1.
 */
export function originsOf(
  edited: JsonValue[],
  old: JsonValue[],
  list?: JsonSchema,
): number[] {
  const byValue = onlyBy(old, canonicalJson);
  const byKey = onlyBy(old, item => itemKeyOf(list, item));
  const byName = onlyBy(old, item => canonicalJson(valueAt(item, ['name'])));
  const changed = [...old.keys()].filter(
    i => canonicalJson(old[i]) !== canonicalJson(edited[i]),
  );
  const othersKept = (index: number) =>
    edited.length >= old.length &&
    changed.length < 2 &&
    (changed[0] ?? index) === index;
  return edited.map(
    (item, index) =>
      byValue(item) ??
      byKey(item) ??
      byName(item) ??
      (othersKept(index) ? index : -1),
  );
}
