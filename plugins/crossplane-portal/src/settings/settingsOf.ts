import {
  isCrossplaneField,
  isJsonObject,
  type Field,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export interface Setting {
  /** From the spec's root. */
  path: ValuePath;
  value: JsonValue;
  schema?: JsonSchema;
}

/** Each value of a spec, in the form's order and without what the form hides. A list of plain values stays whole. */
export function settingsOf(
  value: JsonValue,
  field: Field | undefined,
  path: ValuePath = [],
): Setting[] {
  if (field?.hidden) return [];
  if (isJsonObject(value) && (Object.keys(value).length || !path.length)) {
    const known = new Map(field?.children().map(child => [child.key, child]));
    return [...new Set([...known.keys(), ...Object.keys(value)])]
      .filter(key => Object.hasOwn(value, key))
      .flatMap(key =>
        settingsOf(value[key], known.get(key) ?? field?.element(), [
          ...path,
          key,
        ]),
      );
  }
  if (Array.isArray(value) && value.some(isJsonObject))
    return value.flatMap((item, index) =>
      settingsOf(item, field?.element(), [...path, index]),
    );
  return [{ path, value, schema: field?.schema }];
}

/** A spec without Crossplane's own fields, which are no settings of the offering. */
export const authoredPartOf = (spec: JsonObject, schema: JsonSchema = {}) =>
  Object.fromEntries(
    Object.entries(spec).filter(([key]) => !isCrossplaneField(schema, key)),
  );
