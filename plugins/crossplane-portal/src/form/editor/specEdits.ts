import {
  isJsonObject,
  memberSchema,
  valueAt,
  withDefaults,
  withRequiredObjects,
  type Field,
  type JsonSchema,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export const stepInto = (
  schema: JsonSchema | undefined,
  step: string | number,
) => (typeof step === 'number' ? schema?.items : memberSchema(schema, step));

/**
 * Copies `node` with one value set, or removed by `undefined`. An optional object
 * goes with its last member, so that clearing a field undoes having typed in it.
 */
export function withValue(
  schema: JsonSchema | undefined,
  node: JsonValue | undefined,
  [step, ...rest]: ValuePath,
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (step === undefined) return value;
  // The server applies an object's default only while the object is absent, so
  // the first edit inside it has to carry the rest of that default along.
  const current = node ?? schema?.default;
  const inner = stepInto(schema, step);
  const next = withValue(inner, valueAt(current, [step]), rest, value);
  if (typeof step === 'number') {
    const items = Array.isArray(current) ? current : [];
    return items.map((item, i) =>
      i === step && next !== undefined ? next : item,
    );
  }
  const emptied =
    rest.length > 0 &&
    !!schema?.properties &&
    isJsonObject(next) &&
    Object.keys(next).length === 0 &&
    value === undefined;
  const members = new Map(Object.entries(isJsonObject(current) ? current : {}));
  if (next === undefined || emptied) members.delete(step);
  else members.set(step, next);
  return Object.fromEntries(members);
}

// Always the same one, since fields follow their default by identity.
const EMPTY_OBJECT = {};

/** The value at a path, or else the default that stands in for it. No default applies inside an object that is not stored. */
export function effectiveValue(
  schema: JsonSchema | undefined,
  node: JsonValue | undefined,
  [step, ...rest]: ValuePath,
): JsonValue | undefined {
  const current = node === undefined ? schema?.default : node;
  if (step === undefined) return current;
  if (current === undefined || current === null) return undefined;
  const inner = stepInto(schema, step);
  const member = valueAt(current, [step]);
  // A required object is sent even if nothing in it was touched.
  const implied =
    member === undefined &&
    inner?.type === 'object' &&
    inner.default === undefined &&
    schema?.required?.includes(String(step));
  return effectiveValue(inner, implied ? EMPTY_OBJECT : member, rest);
}

/** Whether an object that is set but empty is given any values by the API server. */
export function hasDefaults(schema: JsonSchema): boolean {
  const filled = withDefaults(schema, withRequiredObjects(schema, {}));
  return schema.type === 'object' && Object.keys(filled ?? {}).length > 0;
}

/** A field that is set, but empty. A map's new row starts so. */
export function blankValue({ kind, schema }: Field): JsonValue {
  if (schema.type === 'array') return [];
  return schema.type === 'object' || kind === 'object' ? {} : '';
}

/** What a list's new row starts as. Null holds the form back, so that nothing empty is sent by accident. */
export function newItem({ schema }: Field): JsonValue {
  return schema.required?.length || hasDefaults(schema) ? {} : null;
}

export const isListItem = (path: ValuePath) => typeof path.at(-1) === 'number';

/** What a field holds once its text is deleted. A row stays, where any other field is unset. */
export function clearedValue(path: ValuePath, inRow: boolean) {
  if (isListItem(path)) return null;
  return inRow ? '' : undefined;
}
