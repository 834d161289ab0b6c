/*
 * The whole spec that a manifest asks of a resource that exists. What it leaves out goes back to
 * its default or is removed, but for the fields that a manifest's author does not keep.
 */
import {
  hintedPlaces,
  isCrossplaneField,
  isJsonObject,
  sameValue,
  valueAt,
  withDefaults,
  type FieldPath,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits } from '../edits';
import { fieldHolding } from '../history/settings';
import { objectAt } from '../kubeObject';
import { machineryOf, machineryPath } from '../machinery';
import type { ActionDefinition } from '../offering/actions';
import type { Placement } from '../placement';
import { redactedPathsIn, redactSpec } from '../redaction';
import { secretInputsOf } from '../secretInputs';

interface Sides {
  placement: Pick<Placement, 'shape' | 'schema'>;
  actions: Pick<ActionDefinition, 'set'>[];
  /** The spec that the resource has, as a caller reads it. */
  shown: JsonObject;
}

function crossplanePaths({ placement: { shape, schema }, shown }: Sides) {
  const inner = shape === 'modern' ? machineryOf(shape, shown) : {};
  return [
    ...Object.keys(shown)
      .filter(key => key !== 'crossplane' && isCrossplaneField(schema, key))
      .map(key => [key]),
    ...Object.keys(inner).map(key => ['crossplane', key]),
  ];
}

const maskedFieldsIn = (spec: JsonObject) =>
  redactedPathsIn(spec, []).map(fieldHolding);

/** The authored fields that keep their value when they are left out. */
function keptPaths({ placement: { schema }, actions, shown }: Sides) {
  const hinted = (['x-ui-locked', 'x-ui-hidden'] as const).flatMap(hint =>
    hintedPlaces(schema, shown, hint).filter(
      place => place.schema[hint] === true,
    ),
  );
  return [
    ...maskedFieldsIn(shown),
    ...[
      ...hinted,
      ...secretInputsOf(schema, []),
      ...actions.flatMap(({ set }) => set ?? []),
    ]
      .filter(({ path }) => path.every(step => typeof step === 'string'))
      .map(({ path }) => path.map(String)),
  ];
}

/** A `null` at the field or above it is no omission: it asks for the removal. */
function leavesOut(given: JsonObject, path: string[]): boolean {
  return path.every((_, i) => {
    const value = valueAt(given, path.slice(0, i + 1));
    return value === undefined || (i < path.length - 1 && isJsonObject(value));
  });
}

/** Crossplane would set these again at once, and every repeat of the manifest would be a change. */
function withCrossplaneFields(spec: JsonObject, sides: Sides): JsonObject {
  const { placement, shown } = sides;
  const from = (path: string[]) => ({ path, value: valueAt(shown, path) });
  const filled = applyEdits(
    spec,
    crossplanePaths(sides)
      .filter(path => (valueAt(spec, path) ?? null) === null)
      .map(from),
  );
  const { compositionUpdatePolicy, compositionRevisionRef } = machineryOf(
    placement.shape,
    filled,
  );
  const pin = [...machineryPath(placement.shape), 'compositionRevisionRef'];
  return compositionRevisionRef && compositionUpdatePolicy !== 'Manual'
    ? applyEdits(filled, [from(pin)])
    : filled;
}

/**
 * A masked value is never compared with the one that is there, since the outcome would tell whether
 * a guess is right. So unless `replaceMasked`, the one that is there stays, and `unwritten` says where.
 */
export function declaredSpec(
  given: JsonObject,
  sides: Sides,
  { replaceMasked = false } = {},
): { spec: JsonObject; unwritten: FieldPath[] } {
  const { placement, shown } = sides;
  const from = (path: string[]) => ({ path, value: valueAt(shown, path) });
  const kept = keptPaths(sides)
    .filter(path => leavesOut(given, path))
    .map(from)
    .filter(({ value }) => value !== undefined);
  const spec = withCrossplaneFields(
    objectAt(withDefaults(placement.schema, applyEdits(given, kept))),
    sides,
  );
  if (replaceMasked) return { spec, unwritten: [] };

  const masked = redactSpec(spec, placement.schema);
  const fields = new Map(
    maskedFieldsIn(masked).map(path => [JSON.stringify(path), path]),
  );
  const typed = [...fields.values()].filter(
    path =>
      sameValue(valueAt(masked, path), valueAt(shown, path)) &&
      !sameValue(valueAt(spec, path), valueAt(shown, path)),
  );
  // That is what an unset variable of a pipeline leaves, and no undo could bring the value back.
  const blanked = maskedFieldsIn(shown).filter(
    path => valueAt(given, path) === null,
  );
  const unwritten = [...typed, ...blanked];
  return {
    spec: applyEdits(spec, unwritten.map(from)),
    unwritten: unwritten.map(path => ['spec', ...path]),
  };
}
