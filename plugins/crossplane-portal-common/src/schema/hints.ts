/*
 * Reads the `x-ui-*` hints that say more than how a field looks. Authors write them by hand and
 * Kubernetes checks none, so one of the wrong shape counts as absent here, and advice names it.
 */
import { dnsName } from '../wire/address';
import { isJsonObject, type JsonSchema, type JsonValue } from '../wire/json';
import { memberSchema, withDefaults } from './defaults';
import { isSensitive } from './sensitive';
import { valueAt, type ValuePath } from './values';

type Hint = keyof JsonSchema & `x-ui-${string}`;

export const isOn = (hint: unknown) => hint === true || hint === 'true';

const textOf = (value: JsonValue | undefined) =>
  typeof value === 'string' && value.trim() ? value.trim() : undefined;

export const unitOf = (schema?: JsonSchema) => textOf(schema?.['x-ui-unit']);

/** What `x-ui-labels` calls one of an enum's values. */
export function choiceOf(
  schema: JsonSchema | undefined,
  value: JsonValue | undefined,
): { title?: string; description?: string } {
  if (typeof value === 'object' || value === undefined) return {};
  const label = valueAt(schema?.['x-ui-labels'], [String(value)]);
  return {
    title: textOf(label) ?? textOf(valueAt(label, ['title'])),
    description: textOf(valueAt(label, ['description'])),
  };
}

/** The offering whose resources a string names. */
export function referencedOffering(schema: JsonSchema): string | undefined {
  const offering = valueAt(schema['x-ui-reference'], ['offering']);
  return schema.type === 'string'
    ? dnsName.safeParse(offering).data
    : undefined;
}

/** A lock without an `x-ui-default` has no value to hold a field to. */
export const isLocked = (schema: JsonSchema) =>
  isOn(schema['x-ui-locked']) && schema['x-ui-default'] !== undefined;

const hintsBelow = new WeakMap<JsonSchema, Set<string>>();

function hintsIn(schema: JsonSchema): Set<string> {
  let hints = hintsBelow.get(schema);
  if (!hints) {
    hints = new Set(Object.keys(schema).filter(key => key.startsWith('x-ui-')));
    const { properties = {}, items, additionalProperties: rest } = schema;
    for (const child of [...Object.values(properties), items, rest])
      if (typeof child === 'object')
        for (const hint of hintsIn(child)) hints.add(hint);
    hintsBelow.set(schema, hints);
  }
  return hints;
}

/** Whether a node or any below it has a hint. A repeat costs nothing. */
export const hasHint = (schema: JsonSchema, hint: Hint) =>
  hintsIn(schema).has(hint);

export interface Place {
  path: ValuePath;
  schema: JsonSchema;
  /** With the schema's defaults. */
  value: JsonValue | undefined;
  /** Whether a value must be given, since it is required and has no default. */
  required: boolean;
}

/**
 * Each place in a spec whose schema has a hint, set or not. Below an object that is absent, there
 * are places only with `everywhere`.
 */
export function hintedPlaces(
  root: JsonSchema,
  spec: JsonValue,
  hint: Hint,
  { everywhere = false } = {},
): Place[] {
  function below({ path, schema, value }: Place): Place[] {
    if (Array.isArray(value)) {
      const { items = {} } = schema;
      return value.map((item, i) => ({
        path: [...path, i],
        schema: items,
        value: item,
        required: false,
      }));
    }
    if (!isJsonObject(value) && !everywhere) return [];
    const given = isJsonObject(value) ? value : {};
    return Object.keys({ ...schema.properties, ...given }).map(key => {
      const member = memberSchema(schema, key) ?? {};
      return {
        path: [...path, key],
        schema: member,
        value: valueAt(value, [key]),
        required:
          !!schema.required?.includes(key) && member.default === undefined,
      };
    });
  }
  const visit = (place: Place): Place[] =>
    hasHint(place.schema, hint)
      ? [
          ...(place.path.length && hint in place.schema ? [place] : []),
          ...below(place).flatMap(visit),
        ]
      : [];
  if (!hasHint(root, hint)) return [];
  const value = withDefaults(root, spec);
  return visit({ path: [], schema: root, value, required: true });
}

export interface Reference {
  path: ValuePath;
  offering: string;
  name: string;
}

/** The resources that a spec names. A masked field names none, since anyone may see a relation. */
export function referencesIn(root: JsonSchema, spec: JsonValue): Reference[] {
  return hintedPlaces(root, spec, 'x-ui-reference').flatMap(
    ({ path, schema, value: name }) => {
      const offering = referencedOffering(schema);
      const key = path.filter(step => typeof step === 'string').pop() ?? '';
      return offering &&
        name &&
        typeof name === 'string' &&
        !isSensitive(key, schema)
        ? { path, offering, name }
        : [];
    },
  );
}
