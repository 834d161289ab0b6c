/*
 * Finds what is wrong with an author's expression before any resource exists. CEL has no types
 * here, so it looks up the fields that the text names, and then runs it once on made-up values.
 */
import {
  acceptsOtherKeys,
  celInputOf,
  compileExpression,
  evaluateJson,
  isCrossplaneField,
  memberSchema,
  timeInputOf,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { sampleOf } from '../sampleSpec';
import { didYouMean } from './likelyMeant';

/** The schema of each variable. */
export type Scope = Record<string, JsonSchema>;

export const TEXT: JsonSchema = { type: 'string' };
export const TIME: JsonSchema = { type: 'string', format: 'date-time' };

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\/.*/g;
/** A name followed by a bracket is a function's. */
const SELECTION = /(?<![\w.])\w+(?:\.\w+\b(?!\s*\())+/g;
/** These hang on the made-up values, not on the expression. */
const BY_CHANCE = /^(it reads a masked|field not found|index |no such key)/;

/** A sentence on a path that a schema does not have. */
export function unknownFieldIn(
  root: JsonSchema,
  variable: string,
  path: string[],
): string | undefined {
  if (variable === 'spec' && isCrossplaneField(root, path[0])) return undefined;
  let schema = root;
  for (const [i, key] of path.entries()) {
    const member = memberSchema(schema, key);
    if (!member)
      return acceptsOtherKeys(schema)
        ? undefined
        : `There is no field ${[variable, ...path.slice(0, i + 1)].join('.')}.${didYouMean(key, Object.keys(schema.properties ?? {}))}`;
    schema = member;
  }
  return undefined;
}

function typeOf(value: JsonValue): string {
  return Array.isArray(value) ? 'array' : typeof value;
}

/** A sentence on the first mistake. `type` is that of the schema which the result must fit. */
export function mistakeIn(
  source: JsonValue,
  scope: Scope,
  type?: string,
): string | undefined {
  if (typeof source !== 'string') return 'It must be CEL, written as text.';
  const compiled = compileExpression(source, Object.keys(scope));
  if (compiled.type === 'failure')
    return `It cannot be read: ${compiled.problem}.`;
  for (const [selection] of source.replace(QUOTED, '""').matchAll(SELECTION)) {
    const [variable, ...path] = selection.split('.');
    const unknown =
      Object.hasOwn(scope, variable) &&
      unknownFieldIn(scope[variable], variable, path);
    if (unknown) return unknown;
  }

  const samples = Object.entries(scope).map(([name, schema]) => [
    name,
    schema === TIME
      ? timeInputOf(0)
      : celInputOf(sampleOf(schema, { optional: true }), schema),
  ]);
  const result = evaluateJson(source, Object.fromEntries(samples));
  if (result.type === 'failure')
    return BY_CHANCE.test(result.problem)
      ? undefined
      : `It fails: ${result.problem}.`;
  const given = typeOf(result.value);
  const wanted = type === 'integer' ? 'number' : type;
  return wanted && result.value !== null && given !== wanted
    ? `It gives a value of the type ${given}, where ${type} is needed.`
    : undefined;
}
