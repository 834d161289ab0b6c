import { refusal } from '../refusals';
import {
  isJsonObject,
  type FieldError,
  type JsonObject,
  type JsonSchema,
} from '../wire/json';
import { isCrossplaneField } from './crossplaneFields';
import { withDefaults } from './defaults';
import { excessOf } from './limits';
import { problemsOf } from './structureRules';
import { unknownFields } from './unknownFields';
import { sameValue, valueAt } from './values';

const MAX_ERRORS = 200;

function* specProblems(
  schema: JsonSchema,
  spec: JsonObject,
): Generator<FieldError> {
  for (const path of unknownFields(schema, spec, [])) {
    yield { path: [...path], ...refusal('no-such-field') };
  }
  for (const problem of problemsOf(schema, withDefaults(schema, spec)!, [])) {
    // An XRD may require one of Crossplane's fields, which are added later.
    const addedLater =
      problem.code === 'required' &&
      problem.path.length === 1 &&
      isCrossplaneField(schema, String(problem.path[0]));
    if (!addedLater) yield problem;
  }
}

/*
 * The schema is walked, not turned into a tree of z.object(): Kubernetes
 * counts characters, matches patterns and combines branches differently from
 * zod, and a tree for thousands of fields would delay the form.
 */
function errorsIn(
  schema: JsonSchema,
  spec: unknown,
  previous?: JsonObject,
): FieldError[] {
  if (!isJsonObject(spec)) return [{ path: [], ...refusal('not-a-map') }];
  const excess = excessOf(spec);
  if (excess) return [{ path: [], ...excess }];
  const errors: FieldError[] = [];
  for (const problem of specProblems(schema, spec)) {
    const { path } = problem;
    const untouched =
      previous && sameValue(valueAt(previous, path), valueAt(spec, path));
    // A missing field is new if the object around it is.
    if (untouched && valueAt(previous, path.slice(0, -1))) continue;
    if (errors.push(problem) === MAX_ERRORS) break;
  }
  return errors;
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
  return errorsIn(schema, spec, previous).map(error => ({
    ...error,
    path: ['spec', ...error.path],
  }));
}
