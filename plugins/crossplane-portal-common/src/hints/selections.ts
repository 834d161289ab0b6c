/*
 * Holds the fields that an expression names against a schema. CEL cannot tell a field that is
 * misspelt from one that is not set.
 */
import { acceptsOtherKeys, isCrossplaneField, memberSchema } from '../schema';
import type { JsonSchema } from '../wire';

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\/.*/g;
/** A name followed by a bracket is a function's. */
const SELECTION = /(?<![\w.])\w+(?:\.\w+\b(?!\s*\())+/g;

/** Each `a.b.c` in an expression, as its variable and the path within that. */
export const selectionsIn = (source: string) =>
  [...source.replace(QUOTED, '""').matchAll(SELECTION)].map(([selection]) => {
    const [variable, ...path] = selection.split('.');
    return { variable, path };
  });

/** Where a path leaves its variable's schema: the index of that step, and the keys that it could have been. */
export function unknownStepIn(
  root: JsonSchema,
  variable: string,
  path: string[],
): { index: number; known: string[] } | undefined {
  if (variable === 'spec' && isCrossplaneField(root, path[0])) return undefined;
  let schema = root;
  for (const [index, key] of path.entries()) {
    const member = memberSchema(schema, key);
    if (!member)
      return acceptsOtherKeys(schema)
        ? undefined
        : { index, known: Object.keys(schema.properties ?? {}) };
    schema = member;
  }
  return undefined;
}
