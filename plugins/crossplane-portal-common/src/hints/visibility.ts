import type { CelInput } from '@bufbuild/cel';
import { evaluateJson, shownSpecInput } from '../cel';
import { hintedPlaces, withValueAt, type ValuePath } from '../schema';
import type { JsonObject, JsonSchema, JsonValue } from '../wire';
import { selectionsIn, unknownStepIn } from './selections';

/** Whether an `x-ui-visible-when` or an action's `when` holds, or why that cannot be said. */
export function conditionOf(
  source: JsonValue | undefined,
  variables: Record<string, CelInput>,
): boolean | { problem: string } {
  if (typeof source === 'boolean') return source;
  if (typeof source !== 'string') return { problem: 'it is not text' };
  const result = evaluateJson(source, variables);
  if (result.type === 'failure') return result;
  return typeof result.value === 'boolean'
    ? result.value
    : { problem: 'it gives neither true nor false' };
}

/** Only a mistake in the expression itself shows a field. One that reads a field which is not set yet hides it. */
function isFalse(
  root: JsonSchema,
  source: JsonValue | undefined,
  variables: Record<string, CelInput>,
): boolean {
  const condition = conditionOf(source, variables);
  if (typeof condition === 'boolean') return !condition;
  return (
    /^(field not found|no such key)/.test(condition.problem) &&
    !selectionsIn(String(source)).some(
      ({ variable, path }) =>
        variable === 'spec' && unknownStepIn(root, variable, path),
    )
  );
}

/**
 * The places whose `x-ui-visible-when` is false. One that must be filled in is never hidden, since
 * the form would be a dead end. A hidden field counts as it is in `base`, so what hangs on it goes too.
 */
export function hiddenPathsIn(
  root: JsonSchema,
  given: JsonObject,
  baseValueAt: (path: ValuePath) => JsonValue | undefined = () => undefined,
): ValuePath[] {
  let shown = hintedPlaces(root, given, 'x-ui-visible-when', {
    everywhere: true,
  }).filter(({ required }) => !required);
  const hidden: ValuePath[] = [];
  for (let spec = given; shown.length;) {
    const variables = { spec: shownSpecInput(spec, root) };
    const going = shown.filter(({ schema }) =>
      isFalse(root, schema['x-ui-visible-when'], variables),
    );
    if (!going.length) break;
    shown = shown.filter(place => !going.includes(place));
    for (const { path } of going) {
      hidden.push(path);
      spec = withValueAt(root, spec, path, baseValueAt(path)) as JsonObject;
    }
  }
  return hidden;
}
