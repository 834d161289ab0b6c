/*
 * Crossplane calls the fields that it adds to every spec, such as
 * compositionRef, its machinery. XRs, legacy XRs and claims keep them in
 * different places, and this module is what hides that.
 */
import {
  COMPOSITION_FIELDS,
  isCrossplaneField,
  isJsonObject,
  refusal,
  SECRET_REF,
  settableFields as settable,
  type FieldError,
  type JsonObject,
  type JsonSchema,
  type MachineryShape,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { objectAt, stringAt } from './kubeObject';

export type { MachineryShape };

interface SpecLayout {
  shape: MachineryShape;
  schema: JsonSchema;
  namespace?: string;
}

/** These replace any authored property of the same name. */
export const injectedFields: Record<MachineryShape, string[]> = {
  modern: settable.modern,
  legacy: [...settable.legacy, 'claimRef', 'resourceRefs'],
  // Crossplane copies a claim's spec to its XR, where the last two are its own.
  claim: [...settable.claim, 'resourceRef', 'claimRef', 'resourceRefs'],
};

/** Where under `spec` the Composition fields are. */
export function machineryPath(shape: MachineryShape): string[] {
  return shape === 'modern' ? ['crossplane'] : [];
}

export function machineryOf(
  shape: MachineryShape,
  spec: JsonObject,
): JsonObject {
  return objectAt(spec, ...machineryPath(shape));
}

export function withMachinery(
  shape: MachineryShape,
  spec: JsonObject,
  fields: JsonObject,
): JsonObject {
  return shape === 'modern'
    ? { ...spec, crossplane: { ...machineryOf(shape, spec), ...fields } }
    : { ...spec, ...fields };
}

function pick(object: JsonObject, keep: (key: string) => boolean): JsonObject {
  return Object.fromEntries(
    Object.entries(object).filter(([key]) => keep(key)),
  );
}

/** Only the fields that the XRD's author declared. */
export function authoredPart(
  { schema }: Pick<SpecLayout, 'schema'>,
  spec: JsonObject,
): JsonObject {
  return pick(spec, key => !isCrossplaneField(schema, key));
}

/** The spec without the fields that only Crossplane may write. */
export function settablePart(
  { shape, schema }: SpecLayout,
  spec: JsonObject,
): JsonObject {
  const kept = pick(
    spec,
    key => !isCrossplaneField(schema, key) || settable[shape].includes(key),
  );
  if (shape !== 'modern' || !isJsonObject(kept.crossplane)) return kept;
  return {
    ...kept,
    crossplane: pick(kept.crossplane, key => COMPOSITION_FIELDS.includes(key)),
  };
}

/** The fields with which a request could reach beyond its own resource. */
export function forbiddenFieldsIn(
  layout: SpecLayout,
  spec: JsonObject,
): FieldError[] {
  const allowed = settablePart(layout, spec);
  const refused = (given: JsonObject, kept: JsonObject, ...under: string[]) =>
    Object.keys(given)
      .filter(key => !Object.hasOwn(kept, key))
      .map(key => ({
        path: ['spec', ...under, key],
        ...(layout.shape === 'modern' && COMPOSITION_FIELDS.includes(key)
          ? refusal('belongs-under-crossplane')
          : refusal('crossplane-field')),
      }));
  const errors = [
    ...refused(spec, allowed),
    ...refused(
      objectAt(spec, 'crossplane'),
      objectAt(allowed, 'crossplane'),
      'crossplane',
    ),
  ];

  const elsewhere = stringAt(allowed, SECRET_REF, 'namespace');
  if (layout.namespace && elsewhere && elsewhere !== layout.namespace) {
    errors.push({
      path: ['spec', SECRET_REF, 'namespace'],
      ...refusal('secret-in-other-namespace', { namespace: layout.namespace }),
    });
  }
  return errors;
}
