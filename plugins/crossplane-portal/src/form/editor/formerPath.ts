import {
  itemKeyOf,
  originsOf,
  valueAt,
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
  if (listKeysOf(schema).length === 0) return originsOf(edited, old)[index];
  const wanted = itemKeyOf(schema, edited[index]);
  return old.findIndex(item => itemKeyOf(schema, item) === wanted);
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
