import { celInputOf, evaluateJson, type JsonEvaluation } from '../cel';
import { hintedPlaces, isLocked, type ValuePath } from '../schema';
import type { JsonObject, JsonSchema, RequestContext } from '../wire';

export type ContextValue = JsonEvaluation & {
  /** Within the spec. */
  path: ValuePath;
  schema: JsonSchema;
  locked: boolean;
};

/** What a field's `x-ui-default` gives. */
export function contextValueOf(
  schema: JsonSchema,
  context: RequestContext & { name: string },
): JsonEvaluation {
  const source = schema['x-ui-default'];
  if (typeof source !== 'string')
    return { type: 'failure', problem: 'it is not text' };
  const { name, namespaceObject, owner, environment, user } = context;
  return evaluateJson(source, {
    name,
    namespaceObject: celInputOf(namespaceObject),
    owner,
    environment,
    user,
  });
}

/** The value from context for each place of a spec that takes one. As with a default, the object around it must exist. */
export function contextValuesIn(
  root: JsonSchema,
  spec: JsonObject,
  context: RequestContext & { name: string },
): ContextValue[] {
  const values = new Map<JsonSchema, JsonEvaluation>();
  return hintedPlaces(root, spec, 'x-ui-default').map(({ path, schema }) => {
    const value = values.get(schema) ?? contextValueOf(schema, context);
    values.set(schema, value);
    return { ...value, path, schema, locked: isLocked(schema) };
  });
}
