import type { JsonObject, JsonSchema } from '../wire/json';
import type { Field } from './fields';
import { definedEntries } from './values';

/**
 * One way to satisfy an object's `oneOf`.
 * @public
 */
export interface Alternative {
  label: string;
  /** The properties that it needs and that some other alternative does not. */
  keys: string[];
  /** The values that it dictates, such as `type: s3`. */
  fixed: JsonObject;
}

function fixedValues(branch: JsonSchema): JsonObject {
  return Object.fromEntries(
    Object.entries(branch.properties ?? {}).flatMap(([key, property]) =>
      property.enum?.length === 1 ? [[key, property.enum[0]]] : [],
    ),
  );
}

/**
 * An object's `oneOf` as a choice, where its branches differ in the properties
 * that they require. Any other `oneOf` is only validated.
 * @public
 */
export function alternativesOf(field: Field): Alternative[] {
  const branches = field.schema.oneOf ?? [];
  const labels = new Map(field.children().map(c => [c.key, c.label]));
  const alternatives = branches.map(branch => {
    const fixed = fixedValues(branch);
    const keys = (branch.required ?? []).filter(
      key =>
        !Object.keys(fixed).includes(key) &&
        !branches.every(other => other.required?.includes(key)),
    );
    const parts = [
      ...definedEntries(fixed).map(([k, v]) => `${labels.get(k) ?? k}: ${v}`),
      ...keys.map(key => labels.get(key)),
    ];
    return { keys, fixed, label: parts.join(' and ') };
  });
  const usable =
    alternatives.some(({ keys }) => keys.length > 0) &&
    alternatives.every(({ keys }) => keys.every(key => labels.has(key))) &&
    new Set(alternatives.map(({ label }) => label)).size === branches.length;
  return usable && branches.length > 1 ? alternatives : [];
}
