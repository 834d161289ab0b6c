import {
  contextValuesIn,
  hintedPlaces,
  refusal,
  sameValue,
  valueAt,
  withDefaults,
  withValueAt,
  type FieldError,
  type JsonObject,
  type JsonSchema,
  type RequestContext,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { objectAt } from '../kubeObject';

/** Whether an edit leaves a value as it was, even if its context has changed since. */
function keeperOf(root: JsonSchema, live: JsonObject | undefined) {
  const before = live ? hintedPlaces(root, live, 'x-ui-locked') : [];
  return (path: ValuePath, schema: JsonSchema, spec: JsonObject) =>
    before.some(
      place =>
        place.schema === schema &&
        // A row keeps its value as it moves in its list.
        (path.some(step => typeof step === 'number') ||
          sameValue([...place.path], [...path])) &&
        sameValue(place.value, withDefaults(schema, valueAt(spec, path))),
    );
}

/**
 * Gives each locked field its value from context, and names those that have another. A lock
 * whose value cannot be worked out refuses, since the field would otherwise be open.
 */
export function withLocks(
  root: JsonSchema,
  given: JsonObject,
  context: RequestContext & { name: string },
  live?: JsonObject,
): { spec: JsonObject; errors: FieldError[] } {
  const isKept = keeperOf(root, live);
  const errors: FieldError[] = [];
  let spec = given;
  for (const lock of contextValuesIn(root, given, context)) {
    if (!lock.locked || isKept(lock.path, lock.schema, given)) continue;
    const path = ['spec', ...lock.path];
    const sent = valueAt(given, lock.path) ?? undefined;
    if (lock.type === 'failure')
      errors.push({
        path,
        ...refusal('locked-value-failed', { problem: lock.problem }),
      });
    else if (sent === undefined)
      spec = objectAt(
        withValueAt(root, spec, lock.path, lock.value ?? undefined),
      );
    else if (!sameValue(sent, lock.value))
      errors.push({
        path,
        ...refusal('field-locked', { value: JSON.stringify(lock.value) }),
      });
  }
  return { spec, errors };
}
