import {
  isJsonObject,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '../wire/json';
import { withDefaults } from './defaults';
import { definedEntries, ownProperty, sameValue } from './values';

/** A spec with a preset's values over its own. A list is one value. */
export function withPreset(spec: JsonObject, preset: JsonObject): JsonObject {
  const merged = definedEntries(preset).map(
    ([key, value]): [string, JsonValue] => {
      const own = ownProperty(spec, key);
      return [
        key,
        isJsonObject(own) && isJsonObject(value)
          ? withPreset(own, value)
          : value,
      ];
    },
  );
  return Object.fromEntries([...definedEntries(spec), ...merged]);
}

/** Whether a spec has all of a preset's values, be it by default. */
export function matchesPreset(
  schema: JsonSchema,
  spec: JsonObject,
  preset: JsonObject,
): boolean {
  return sameValue(
    withDefaults(schema, withPreset(spec, preset)),
    withDefaults(schema, spec),
  );
}
