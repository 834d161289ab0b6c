/*
 * What the annotation `monthly-cost` makes of a spec. The form and the backend both ask here, so
 * they give the same figure.
 */
import { celType, isCelUint } from '@bufbuild/cel';
import { compileExpression, shownSpecInput } from './cel';
import { checkLimits } from './schema';
import type { JsonObject, JsonSchema } from './wire';

/** Sums of amounts up to this stay exact to the cent. */
const MAX_AMOUNT = 1e12;

/** `problem` is a clause for the platform team, such as "it gives -5, which is negative". */
export type Price =
  | { type: 'known'; monthly: number }
  | {
      type: 'unknown';
      problem: string;
      /** Set where an expression gave no price, with whether it failed or read a masked value. */
      ofExpression?: 'failure' | 'masked';
    };

/** Drops the noise of binary fractions, and keeps more than any currency's smallest coin. */
export const roundAmount = (amount: number) => Number(amount.toFixed(4));

/** Takes a number as a price only if it can be one. */
export function priceOfAmount(amount: number): Price {
  if (amount >= 0 && amount <= MAX_AMOUNT)
    return { type: 'known', monthly: roundAmount(amount) };
  return {
    type: 'unknown',
    problem: `it gives ${amount}, which is no amount from 0 to ${MAX_AMOUNT}`,
  };
}

function withHint(problem: string): string {
  if (/overload .*\((int, double|double, int)\)/.test(problem))
    return `${problem}; an integer field needs a conversion, as in double(spec.size) * 0.5`;
  return problem.startsWith('field not found')
    ? `${problem}; test an optional field with has() first`
    : problem;
}

function evaluate(source: string, schema: JsonSchema, spec: JsonObject): Price {
  const expression = compileExpression(source, ['spec']);
  if (expression.type === 'failure')
    return { type: 'unknown', problem: expression.problem };
  // A cluster can hold a spec that is deep enough to exhaust the stack.
  if (checkLimits(spec))
    return {
      type: 'unknown',
      problem: 'the spec is beyond the limits of a request',
    };
  const result = expression.evaluate({ spec: shownSpecInput(spec, schema) });
  if (result.type === 'masked')
    return {
      type: 'unknown',
      problem: 'it reads a masked value',
      ofExpression: 'masked',
    };
  if (result.type === 'failure')
    return { type: 'unknown', problem: withHint(result.problem) };
  const value = isCelUint(result.value) ? result.value.value : result.value;
  return typeof value === 'number' || typeof value === 'bigint'
    ? priceOfAmount(Number(value))
    : {
        type: 'unknown',
        problem: `it gives a ${celType(value).name} rather than a number`,
      };
}

/** The expression sees the spec as its readers do, so a price can tell nothing of a masked value. */
export function priceOf(
  source: string,
  schema: JsonSchema,
  spec: JsonObject,
): Price {
  const price = evaluate(source, schema, spec);
  return price.type === 'known' ? price : { ofExpression: 'failure', ...price };
}
