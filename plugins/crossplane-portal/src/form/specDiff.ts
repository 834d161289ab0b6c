import {
  isJsonObject,
  sameValue,
  valueAt,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';

type Value = JsonValue | undefined;

const keysOf = (...values: Value[]) => [
  ...new Set(values.flatMap(value => Object.keys(value ?? {}))),
];

/** The deepest paths at which two values differ. A list that changed length is one. */
export function changedPaths(
  before: Value,
  after: Value,
  path: ValuePath = [],
): ValuePath[] {
  if (sameValue(before, after)) return [];
  let steps: ValuePath = [];
  if (Array.isArray(before) && Array.isArray(after)) {
    if (before.length === after.length) steps = [...before.keys()];
  } else if ([before, after].every(v => v === undefined || isJsonObject(v))) {
    steps = keysOf(before, after);
  }
  if (steps.length === 0) return [path];
  return steps.flatMap(step =>
    changedPaths(valueAt(before, [step]), valueAt(after, [step]), [
      ...path,
      step,
    ]),
  );
}
