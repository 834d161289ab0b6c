/*
 * Finds what is wrong with an author's expression before any resource exists. CEL has no types
 * here, so it looks up the fields that the text names, and then runs it once on made-up values.
 */
import {
  celInputOf,
  compileExpression,
  evaluateJson,
  selectionsIn,
  timeInputOf,
  unknownStepIn,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { sampleOf } from '../sampleSpec';
import { didYouMean } from './likelyMeant';

/** The schema of each variable. */
export type Scope = Record<string, JsonSchema>;

export const TEXT: JsonSchema = { type: 'string' };
export const TIME: JsonSchema = { type: 'string', format: 'date-time' };

/** These hang on the made-up values, not on the expression. */
const BY_CHANCE = /^(it reads a masked|field not found|index |no such key)/;

/** A sentence on a path that a schema does not have. */
export function unknownFieldIn(
  root: JsonSchema,
  variable: string,
  path: string[],
): string | undefined {
  const step = unknownStepIn(root, variable, path);
  if (!step) return undefined;
  const field = [variable, ...path.slice(0, step.index + 1)].join('.');
  return `There is no field ${field}.${didYouMean(path[step.index], step.known)}`;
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
  for (const { variable, path } of selectionsIn(source)) {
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
