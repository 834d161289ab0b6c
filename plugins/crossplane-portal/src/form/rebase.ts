/*
 * Makes the user's changes again on a later version of what they edited. The backend takes a list
 * for one field and refuses where both sides changed it. Here a person sees the result before it is
 * saved, so the rows of keyed lists and sets are merged too.
 */

import {
  isJsonObject,
  itemKeyOf,
  memberSchema,
  REDACTED,
  sameValue,
  valueAt,
  type JsonSchema,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';

type Value = JsonValue | undefined;
type Rows = Map<string, JsonValue>;

interface Sides {
  base: Value;
  mine: Value;
  latest: Value;
  /** The versions of the masked values of `base` and `latest`. A list has one for all its rows. */
  versions: [Value, Value];
}

export interface Rebased {
  value: Value;
  /** Where both sides changed a value, and mine has taken its place. */
  replaced: ValuePath[];
  /** Where I changed something masked, and someone else may have too. */
  masked: ValuePath[];
}

/** A list by the keys of its rows, or undefined if they cannot be told apart. */
function rowsOf(list: Value = [], schema?: JsonSchema): Rows | undefined {
  if (!Array.isArray(list)) return undefined;
  const rows: Rows = new Map();
  for (const item of list) {
    const key = itemKeyOf(schema, item);
    if (!key || key.includes(REDACTED) || rows.has(key)) return undefined;
    rows.set(key, item);
  }
  return rows;
}

/** The latest order, unless I have moved rows. */
function orderOf(base: Rows, mine: Rows, latest: Rows): string[] {
  const shared = (rows: Rows, other: Rows) =>
    [...rows.keys()].filter(key => other.has(key));
  const moved = !sameValue(shared(base, mine), shared(mine, base));
  const [first, second] = moved ? [mine, latest] : [latest, mine];
  return [...new Set([...first.keys(), ...second.keys()])];
}

/** `latest` with the changes from `base` to `mine` made again. Where both changed, mine win. */
export function rebaseChanges(root: Sides, rootSchema: JsonSchema): Rebased {
  const replaced: ValuePath[] = [];
  const masked: ValuePath[] = [];

  function mergeMembers(sides: Sides, path: ValuePath, schema?: JsonSchema) {
    const keys = [sides.latest, sides.mine].flatMap(side =>
      Object.keys(side ?? {}),
    );
    return [...new Set(keys)].flatMap(key => {
      const [base, mine, latest] = [sides.base, sides.mine, sides.latest].map(
        side => valueAt(side, [key]),
      );
      const [before, now] = sides.versions.map(version =>
        isJsonObject(version) ? valueAt(version, [key]) : version,
      );
      const value = visit(
        { base, mine, latest, versions: [before, now] },
        [...path, key],
        memberSchema(schema, key),
      );
      return value === undefined ? [] : [[key, value] as const];
    });
  }

  function mergeRows(sides: Sides, path: ValuePath, schema?: JsonSchema) {
    const [base, mine, latest] = [sides.base, sides.mine, sides.latest].map(
      side => rowsOf(side, schema),
    );
    if (!base || !mine || !latest) return undefined;
    const merged: JsonValue[] = [];
    for (const key of orderOf(base, mine, latest)) {
      const row = visit(
        {
          base: base.get(key),
          mine: mine.get(key),
          latest: latest.get(key),
          versions: sides.versions,
        },
        // A row that I removed has no place, so the list stands for it.
        mine.has(key) ? [...path, merged.length] : path,
        schema?.items,
      );
      if (row !== undefined) merged.push(row);
    }
    return merged;
  }

  function visit(sides: Sides, path: ValuePath, schema?: JsonSchema): Value {
    const { base, mine, latest, versions } = sides;
    if (sameValue(base, mine)) return latest;
    // A map or a list that lost its last entry may be left out, which says nothing of other entries.
    const dropped = mine === undefined || latest === undefined;
    const isMap = schema?.additionalProperties && !schema.properties;
    if (
      [mine, latest].every(
        side => isJsonObject(side) || (isMap && side === undefined),
      )
    ) {
      const members = mergeMembers(sides, path, schema);
      return dropped && !members.length
        ? mine && {}
        : Object.fromEntries(members);
    }
    const rows =
      [mine, latest].some(Array.isArray) && mergeRows(sides, path, schema);
    if (rows) return dropped && !rows.length ? mine && [] : rows;

    if (!sameValue(latest, base) && !sameValue(latest, mine))
      replaced.push(path);
    else if (
      !sameValue(...versions) &&
      JSON.stringify(latest)?.includes(REDACTED)
    )
      masked.push(path);
    return mine;
  }

  return { value: visit(root, [], rootSchema), replaced, masked };
}
