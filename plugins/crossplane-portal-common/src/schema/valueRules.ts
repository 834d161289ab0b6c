import { RE2JS } from 're2js';
import { refusal, type Refusal } from '../refusals';
import { isJsonObject, type JsonSchema, type JsonValue } from '../wire/json';
import { formatNamed } from './formats';
import { sameValue } from './values';

// No message here quotes the value, which may be a password.

const patterns = new WeakMap<JsonSchema, RE2JS | undefined>();

function matchesPattern(schema: JsonSchema, text: string): boolean {
  if (!schema.pattern) return true;
  if (!patterns.has(schema)) {
    try {
      patterns.set(schema, RE2JS.compile(schema.pattern));
    } catch {
      // A pattern that cannot be compiled here is left to the API server.
      patterns.set(schema, undefined);
    }
  }
  return patterns.get(schema)?.matcher(text).find() ?? true;
}

function hasType(schema: JsonSchema, value: JsonValue): boolean {
  if (schema['x-kubernetes-int-or-string']) {
    return typeof value === 'string' || Number.isInteger(value);
  }
  switch (schema.type) {
    case undefined:
      return true;
    case 'integer':
      return Number.isInteger(value);
    case 'object':
      return isJsonObject(value);
    case 'array':
      return Array.isArray(value);
    case 'string':
      // The API server skips the type of a list where a format is set.
      return (
        typeof value === 'string' ||
        (Array.isArray(value) && !!formatNamed(schema.format))
      );
    default:
      return typeof value === schema.type;
  }
}

export function typeProblem(
  schema: JsonSchema,
  value: JsonValue,
): Refusal | undefined {
  if (hasType(schema, value) || (value === null && schema.nullable)) {
    return undefined;
  }
  if (schema.type === 'integer' || schema.type === 'number') {
    if (typeof value === 'string' && Math.abs(+value) >= 2 ** 53) {
      return refusal('inexact-number', { limit: Number.MAX_SAFE_INTEGER });
    }
    return schema.type === 'integer'
      ? refusal('not-an-integer')
      : refusal('not-a-number');
  }
  if (schema.type === 'string') {
    return typeof value === 'object'
      ? refusal('not-text')
      : refusal('not-quoted-text');
  }
  if (schema.type === 'boolean') return refusal('not-a-boolean');
  if (schema.type === 'array') return refusal('not-a-list');
  if (schema.type === 'object') return refusal('not-a-map');
  return refusal('not-an-integer-or-text');
}

function countProblem(
  count: number,
  [min, max]: (number | undefined)[],
  unit: 'character' | 'item' | 'key',
): Refusal | undefined {
  if (min !== undefined && count < min) {
    return min === 1
      ? refusal(`at-least-one-${unit}`)
      : refusal(`too-few-${unit}s`, { limit: min });
  }
  if (max !== undefined && count > max) {
    return max === 1
      ? refusal(`at-most-one-${unit}`)
      : refusal(`too-many-${unit}s`, { limit: max });
  }
  return undefined;
}

function stringProblem(schema: JsonSchema, text: string): Refusal | undefined {
  const length = countProblem(
    [...text].length,
    [schema.minLength, schema.maxLength],
    'character',
  );
  if (length) return length;
  const format = formatNamed(schema.format);
  if (format && !format.accepts(text))
    return refusal('wrong-format', { format: format.expected });
  return matchesPattern(schema, text)
    ? undefined
    : refusal('pattern-mismatch', { pattern: schema.pattern ?? '' });
}

function numberProblem(schema: JsonSchema, value: number): Refusal | undefined {
  const { minimum, maximum, multipleOf } = schema;
  if (minimum !== undefined) {
    if (schema.exclusiveMinimum && value <= minimum) {
      return refusal('not-above-minimum', { limit: minimum });
    }
    if (value < minimum) return refusal('below-minimum', { limit: minimum });
  }
  if (maximum !== undefined) {
    if (schema.exclusiveMaximum && value >= maximum) {
      return refusal('not-below-maximum', { limit: maximum });
    }
    if (value > maximum) return refusal('above-maximum', { limit: maximum });
  }
  if (multipleOf) {
    // 0.3 / 0.1 is not quite 3 in floating point.
    const times = value / multipleOf;
    if (Math.abs(times - Math.round(times)) > Math.abs(times) * 1e-9) {
      return refusal('not-a-multiple', { factor: multipleOf });
    }
  }
  return undefined;
}

/** What is wrong with a value of the right type, leaving its members aside. */
export function constraintProblem(
  schema: JsonSchema,
  value: JsonValue,
): Refusal | undefined {
  const options = schema.enum ?? [];
  if (options.length > 0 && !options.some(o => sameValue(o, value))) {
    const shown = options.slice(0, 12).map(option => JSON.stringify(option));
    const more = options.length - shown.length;
    return more
      ? refusal('not-one-of-many', { options: shown.join(', '), more })
      : refusal('not-one-of', { options: shown.join(', ') });
  }
  if (typeof value === 'string') return stringProblem(schema, value);
  if (typeof value === 'number') return numberProblem(schema, value);
  if (Array.isArray(value)) {
    const bounds = [schema.minItems, schema.maxItems];
    return countProblem(value.length, bounds, 'item');
  }
  if (!isJsonObject(value)) return undefined;
  const bounds = [schema.minProperties, schema.maxProperties];
  return countProblem(Object.keys(value).length, bounds, 'key');
}
