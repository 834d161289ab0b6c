import { isJsonObject, type JsonSchema, type JsonValue } from '../wire/json';
import { definedEntries, ownProperty, valueAt, type ValuePath } from './values';

/** The schema of one member of an object: a property, or a map's value. */
export function memberSchema(
  schema: JsonSchema | undefined,
  key: string,
): JsonSchema | undefined {
  const rest = schema?.additionalProperties;
  return (
    ownProperty(schema?.properties, key) ??
    (typeof rest === 'object' ? rest : undefined)
  );
}

/**
 * The value as the API server validates it. A null that is not allowed counts
 * as absent, and a default applies only where the object around it exists.
 * @public
 */
export function withDefaults(
  schema: JsonSchema | undefined,
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (!schema) return value;
  const absent = value === undefined || (value === null && !schema.nullable);
  const given = absent ? (schema.default ?? undefined) : value;
  if (Array.isArray(given)) {
    return given.map(item => withDefaults(schema.items, item) ?? null);
  }
  if (!isJsonObject(given)) return given;

  const members = new Map<string, JsonValue | undefined>(definedEntries(given));
  for (const key of Object.keys(schema.properties ?? {})) {
    if (!members.has(key)) members.set(key, undefined);
  }
  return Object.fromEntries(
    [...members].flatMap(([key, member]) => {
      const filled = withDefaults(memberSchema(schema, key), member);
      return filled === undefined ? [] : [[key, filled]];
    }),
  );
}

/**
 * Adds `{}` for each required object that is missing. Nobody should have to
 * "create" a `parameters` section whose fields all have defaults.
 * @public
 */
export function withRequiredObjects(
  schema: JsonSchema | undefined,
  value: JsonValue,
): JsonValue {
  if (!schema) return value;
  if (Array.isArray(value)) {
    return value.map(item => withRequiredObjects(schema.items, item));
  }
  if (!isJsonObject(value)) return value;
  const members = new Map(definedEntries(value));
  for (const key of schema.required ?? []) {
    const child = ownProperty(schema.properties, key);
    const needed = child?.type === 'object' && child.default === undefined;
    if (needed && !members.has(key)) members.set(key, {});
  }
  return Object.fromEntries(
    [...members].map(([key, member]) => [
      key,
      withRequiredObjects(memberSchema(schema, key), member),
    ]),
  );
}

/** Sets or removes one value. What is missing on the way starts from its default, which would otherwise be lost. */
export function withValueAt(
  schema: JsonSchema | undefined,
  root: JsonValue | undefined,
  [step, ...rest]: ValuePath,
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (step === undefined) return value;
  if (value === undefined && valueAt(root, [step, ...rest]) === undefined)
    return root;
  const holder = root ?? schema?.default;
  if (typeof step === 'number')
    return Array.isArray(holder)
      ? holder.flatMap((item, i) => {
          const next =
            i === step ? withValueAt(schema?.items, item, rest, value) : item;
          return next === undefined ? [] : [next];
        })
      : root;
  const object = isJsonObject(holder) ? holder : {};
  const members = new Map(definedEntries(object));
  const member = memberSchema(schema, step);
  const next = withValueAt(member, members.get(step), rest, value);
  if (next === undefined) members.delete(step);
  else members.set(step, next);
  return Object.fromEntries(members);
}
