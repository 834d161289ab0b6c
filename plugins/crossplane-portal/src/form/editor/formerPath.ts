import {
  originOf,
  sameValue,
  valueAt,
  withDefaults,
  type JsonSchema,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { stepInto } from './specEdits';

/** The fields by which the API server tells a list's items apart. */
export function listKeysOf(schema: JsonSchema | undefined): string[] {
  return schema?.['x-kubernetes-list-type'] === 'map'
    ? (schema['x-kubernetes-list-map-keys'] ?? [])
    : [];
}

function formerIndex(
  schema: JsonSchema | undefined,
  index: number,
  edited: JsonValue[],
  old: JsonValue[],
): number {
  const keys = listKeysOf(schema);
  if (keys.length === 0) return originOf(index, edited, old);
  const identity = (item: JsonValue) =>
    keys.map(
      key =>
        withDefaults(stepInto(schema?.items, key), valueAt(item, [key])) ??
        null,
    );
  const wanted = identity(edited[index]);
  return old.findIndex(item => sameValue(identity(item), wanted));
}

/** Where a path of the edited spec was before, since items of a list may have moved. A new item is at -1. */
export function formerPath(
  schema: JsonSchema | undefined,
  [step, ...rest]: ValuePath,
  edited: JsonValue | undefined,
  old: JsonValue | undefined,
): ValuePath {
  if (step === undefined) return [];
  const former =
    Array.isArray(edited) && Array.isArray(old)
      ? formerIndex(schema, Number(step), edited, old)
      : step;
  return [
    former,
    ...formerPath(
      stepInto(schema, step),
      rest,
      valueAt(edited, [step]),
      valueAt(old, [former]),
    ),
  ];
}
