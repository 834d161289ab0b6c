/*
 * Walks a value and its schema for the rules that span several values: required members, unique
 * items and combinations such as `oneOf`. The rules for one value are in `valueRules.ts`.
 */

import { refusal, type Refusal } from '../refusals';
import {
  isJsonObject,
  type FieldError,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '../wire/json';
import { memberSchema } from './defaults';
import { labelOf } from './labels';
import { constraintProblem, typeProblem } from './valueRules';
import {
  canonicalJson,
  definedEntries,
  formatPath,
  ownProperty,
  valueAt,
  type ValuePath,
} from './values';

export const REQUIRED = refusal('required').message;

type Problems = Generator<FieldError>;
const at = (path: ValuePath, reason: Refusal) => ({
  path: [...path],
  ...reason,
});

/** Everything wrong with a value to which defaults have been applied. */
export function* problemsOf(
  schema: JsonSchema | undefined,
  value: JsonValue,
  path: ValuePath,
): Problems {
  if (!schema) return;
  const wrongType = typeProblem(schema, value);
  const problem = wrongType ?? constraintProblem(schema, value);
  if (problem) yield at(path, problem);
  if (wrongType || value === null) return;
  if (Array.isArray(value)) yield* itemProblems(schema, value, path);
  if (isJsonObject(value)) yield* memberProblems(schema, value, path);
  yield* combinationProblems(schema, value, path);
}

function* itemProblems(
  schema: JsonSchema,
  items: JsonValue[],
  path: ValuePath,
): Problems {
  const listType = schema['x-kubernetes-list-type'];
  const keys = listType === 'map' ? schema['x-kubernetes-list-map-keys'] : [];
  const seen = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    yield* problemsOf(schema.items, item, [...path, index]);
    if (listType !== 'set' && !keys?.length) continue;
    const identity = keys?.length
      ? keys.map(key => canonicalJson(valueAt(item, [key]))).join()
      : canonicalJson(item);
    const first = seen.get(identity);
    if (first === undefined) seen.set(identity, index);
    else if (!keys?.length) {
      yield at(
        [...path, index],
        refusal('duplicate-item', { item: first + 1 }),
      );
    } else {
      const names = keys.map(labelOf).join(' and ');
      yield at(
        [...path, index, keys[0]],
        refusal('duplicate-item-key', { item: first + 1, fields: names }),
      );
    }
  }
}

function* memberProblems(
  schema: JsonSchema,
  object: JsonObject,
  path: ValuePath,
): Problems {
  const required = new Set(schema.required);
  if (schema['x-kubernetes-embedded-resource']) {
    required.add('apiVersion').add('kind');
  }
  for (const key of required) {
    if (ownProperty(object, key) === undefined)
      yield at([...path, key], refusal('required'));
  }
  for (const [key, member] of definedEntries(object)) {
    yield* problemsOf(memberSchema(schema, key), member, [...path, key]);
  }
}

/** "A and B" for a branch that asks for nothing but the presence of a and b. */
function presenceOf(branch: JsonSchema): string | undefined {
  const { required, not, ...rest } = branch;
  return required?.length && Object.keys(rest).length === 0
    ? required.map(labelOf).join(' and ')
    : undefined;
}

function* combinationProblems(
  schema: JsonSchema,
  value: JsonValue,
  path: ValuePath,
): Problems {
  const firstProblem = (branch: JsonSchema): FieldError | undefined =>
    problemsOf(branch, value, []).next().value;

  for (const branch of schema.allOf ?? []) {
    yield* problemsOf(branch, value, path);
  }

  for (const keyword of ['anyOf', 'oneOf'] as const) {
    const branches = schema[keyword];
    if (!branches?.length) continue;
    const failures = branches.flatMap(branch => firstProblem(branch) ?? []);
    const passed = branches.length - failures.length;
    if (keyword === 'anyOf' ? passed > 0 : passed === 1) continue;
    const amount = keyword === 'anyOf' ? 'at-least-one' : 'exactly-one';
    const presences = branches.map(presenceOf);
    if (presences.every(Boolean)) {
      yield at(
        path,
        refusal(`set-${amount}`, { fields: presences.join('; ') }),
      );
    } else if (passed > 1) {
      yield at(path, refusal('fits-several', { fitting: passed }));
    } else {
      const reasons = failures.map((failure, index) => {
        const where = failure.path.length
          ? `${formatPath(failure.path)}: `
          : '';
        return `(${index + 1}) ${where}${failure.message}`;
      });
      yield at(path, refusal(`fit-${amount}`, { reasons: reasons.join(' ') }));
    }
  }

  if (schema.not && !firstProblem(schema.not)) {
    const present = presenceOf(schema.not);
    const several = (schema.not.required?.length ?? 0) > 1;
    yield at(
      path,
      present
        ? refusal(several ? 'set-together' : 'must-not-be-set', {
            fields: present,
          })
        : refusal('fits-forbidden-rule', { rule: JSON.stringify(schema.not) }),
    );
  }
}
