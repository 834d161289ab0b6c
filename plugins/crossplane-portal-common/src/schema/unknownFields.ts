import { isJsonObject, type JsonSchema, type JsonValue } from '../wire/json';
import { memberSchema } from './defaults';
import { definedEntries, ownProperty, type ValuePath } from './values';

const OBJECT_HEADER = ['apiVersion', 'kind', 'metadata'];

/** The fields that the API server would prune, and so refuses when strict. */
export function* unknownFields(
  schema: JsonSchema | undefined,
  value: JsonValue,
  path: ValuePath,
  inOpenList = false,
): Generator<ValuePath> {
  const open = inOpenList || !!schema?.['x-kubernetes-preserve-unknown-fields'];
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      yield* unknownFields(schema?.items, item, [...path, index], open);
    }
  }
  if (!isJsonObject(value)) return;
  const embedded = schema?.['x-kubernetes-embedded-resource'];
  for (const [key, member] of definedEntries(value)) {
    if (embedded && OBJECT_HEADER.includes(key)) continue;
    if (ownProperty(schema?.properties, key) || schema?.additionalProperties) {
      yield* unknownFields(memberSchema(schema, key), member, [...path, key]);
    } else if (!open) {
      yield [...path, key];
    }
  }
}
