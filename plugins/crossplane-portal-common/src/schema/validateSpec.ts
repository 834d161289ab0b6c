import { z } from 'zod';
import {
  isJsonObject,
  type FieldError,
  type JsonObject,
  type JsonSchema,
} from '../wire/json';
import { isCrossplaneField } from './crossplaneFields';
import { withDefaults } from './defaults';
import { checkLimits } from './limits';
import { problemsOf, REQUIRED } from './structureRules';
import { unknownFields } from './unknownFields';
import { sameValue, valueAt } from './values';

const MAX_ERRORS = 200;

function* specProblems(
  schema: JsonSchema,
  spec: JsonObject,
): Generator<FieldError> {
  for (const path of unknownFields(schema, spec, [])) {
    yield { path: [...path], message: 'This offering has no such field.' };
  }
  for (const problem of problemsOf(schema, withDefaults(schema, spec)!, [])) {
    // An XRD may require one of Crossplane's fields, which are added later.
    const addedLater =
      problem.message === REQUIRED &&
      problem.path.length === 1 &&
      isCrossplaneField(schema, String(problem.path[0]));
    if (!addedLater) yield problem;
  }
}

/*
 * The rules are checks on one zod type, not a tree of z.object(): Kubernetes
 * counts characters, matches patterns and combines branches differently from
 * zod, and a tree for thousands of fields would delay the form.
 */
function specValidator(schema: JsonSchema, previous?: JsonObject) {
  return z
    .custom<JsonObject>(isJsonObject, 'Must be a set of keys and values.')
    .superRefine((spec, context) => {
      const excess = checkLimits(spec);
      if (excess) {
        context.addIssue({ code: 'custom', message: excess });
        return;
      }
      let room = MAX_ERRORS;
      for (const { path, message } of specProblems(schema, spec)) {
        const untouched =
          previous && sameValue(valueAt(previous, path), valueAt(spec, path));
        // A missing field is new if the object around it is.
        if (untouched && valueAt(previous, path.slice(0, -1))) continue;
        context.addIssue({ code: 'custom', path, message });
        if (--room === 0) return;
      }
    });
}

/**
 * What the API server would refuse in a spec, short of CEL rules and admission.
 * For an edit, pass the spec as it was read: like the server, this then lets
 * unchanged values be, which also covers redacted ones.
 * @public
 */
export function validateSpec(
  schema: JsonSchema,
  spec: unknown,
  previous?: JsonObject,
): FieldError[] {
  const { error } = specValidator(schema, previous).safeParse(spec);
  return (error?.issues ?? []).map(({ path, message }) => ({
    path: ['spec', ...path.filter(step => typeof step !== 'symbol')],
    message,
  }));
}
