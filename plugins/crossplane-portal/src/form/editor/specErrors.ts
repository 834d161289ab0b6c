import {
  formatPath,
  hintedPlaces,
  isJsonObject,
  isLocked,
  memberSchema,
  validateSpec,
  withRequiredObjects,
  type FieldError,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../../translation';
import type { ErrorText } from '../../translation/useErrorText';
import { EMPTIED } from '../emptied';

export type Translate = ReturnType<typeof useT>;

/** The places that wait for a value: a masked one that was not kept, and a list's blank row. */
function* gapsIn(
  schema: JsonSchema | undefined,
  value: JsonValue | undefined,
  path: ValuePath,
): Generator<{ path: ValuePath; gap: 'emptied' | 'blankRow' }> {
  if (value === EMPTIED) yield { path, gap: 'emptied' };
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      if (item === null && schema?.items && !schema.items.nullable)
        yield { path: [...path, index], gap: 'blankRow' };
      yield* gapsIn(schema?.items, item, [...path, index]);
    }
  } else if (isJsonObject(value)) {
    for (const [key, member] of Object.entries(value))
      yield* gapsIn(memberSchema(schema, key), member, [...path, key]);
  }
}

/** All that keeps a spec from being sent, in the form and in the YAML view alike. */
export function specErrors(
  schema: JsonSchema,
  spec: JsonObject,
  base: JsonObject | undefined,
  t: Translate,
  errorText: ErrorText = error => error.message,
): FieldError[] {
  const gaps = [...gapsIn(schema, spec, ['spec'])].map(({ path, gap }) => ({
    path: [...path],
    message: t(`form.field.${gap}`),
  }));
  const whole = withRequiredObjects(schema, spec);
  // The backend sets these.
  const locked = hintedPlaces(schema, whole, 'x-ui-locked')
    .filter(place => isLocked(place.schema) && place.value === undefined)
    .map(({ path }) => ({ path: ['spec', ...path] }));
  const places = new Set(
    [...gaps, ...locked].map(({ path }) => formatPath(path)),
  );
  return [
    ...gaps,
    ...validateSpec(schema, whole, base)
      .filter(({ path }) => !places.has(formatPath(path)))
      .map(error => ({ ...error, message: errorText(error) })),
  ];
}
