import {
  celType,
  isCelList,
  isCelMap,
  isCelUint,
  type CelInput,
  type CelValue,
} from '@bufbuild/cel';
import { isMessage } from '@bufbuild/protobuf';
import { isReflectMessage } from '@bufbuild/protobuf/reflect';
import {
  timestampDate,
  timestampFromMs,
  TimestampSchema,
} from '@bufbuild/protobuf/wkt';
import { checkLimits } from '../schema';
import type { JsonValue } from '../wire';
import { compileExpression } from './compileExpression';

/** `problem` is a clause with no full stop. */
export type JsonEvaluation =
  { type: 'value'; value: JsonValue } | { type: 'failure'; problem: string };

/** Bounds the work on a result, in which one list can stand many times over. */
const MAX_VALUES = 100_000;

/** In whole seconds, as Kubernetes keeps times. */
export const timeInputOf = (ms: number): CelInput =>
  timestampFromMs(ms - (ms % 1000));

function jsonOf(root: CelValue): JsonValue {
  let room = MAX_VALUES;
  function visit(value: CelValue): JsonValue {
    if (--room < 0) throw new Error(`it gives over ${MAX_VALUES} values`);
    if (isCelUint(value)) return Number(value.value);
    if (typeof value === 'bigint') return Number(value);
    if (value === null || typeof value !== 'object') return value;
    if (isCelList(value)) return [...value].map(visit);
    if (isCelMap(value))
      return Object.fromEntries(
        [...value].map(([key, member]) => [String(visit(key)), visit(member)]),
      );
    if (isReflectMessage(value) && isMessage(value.message, TimestampSchema))
      return timestampDate(value.message).toISOString().replace('.000Z', 'Z');
    throw new Error(`it gives a ${celType(value).name}, which no field holds`);
  }
  const json = visit(root);
  if (checkLimits(json))
    throw new Error('it gives more than a request can hold');
  return json;
}

/** Runs an expression for a value to put into a spec. It never throws. */
export function evaluateJson(
  source: string,
  variables: Record<string, CelInput>,
): JsonEvaluation {
  const expression = compileExpression(source, Object.keys(variables));
  const result =
    expression.type === 'failure' ? expression : expression.evaluate(variables);
  if (result.type === 'failure') return result;
  if (result.type === 'masked')
    return { type: 'failure', problem: 'it reads a masked value' };
  try {
    return { type: 'value', value: jsonOf(result.value) };
  } catch (error) {
    return { type: 'failure', problem: (error as Error).message };
  }
}
