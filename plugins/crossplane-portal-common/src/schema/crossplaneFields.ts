import { ownProperty } from './values';
import type { JsonObject, JsonSchema } from '../wire/json';

const CROSSPLANE_FIELDS = [
  'claimRef',
  'compositeDeletePolicy',
  'compositionRef',
  'compositionRevisionRef',
  'compositionRevisionSelector',
  'compositionSelector',
  'compositionUpdatePolicy',
  'crossplane',
  'environmentConfigRefs',
  'publishConnectionDetailsTo',
  'resourceRef',
  'resourceRefs',
  'writeConnectionSecretToRef',
];

/**
 * Whether a key of `spec` is one that some release of Crossplane adds to some
 * kind of resource, and that this offering's schema does not declare itself.
 * @public
 */
export function isCrossplaneField(schema: JsonSchema, key: string): boolean {
  return (
    CROSSPLANE_FIELDS.includes(key) && !ownProperty(schema.properties, key)
  );
}

/** The three layouts of the fields that Crossplane adds to a spec. */
export type MachineryShape = 'modern' | 'legacy' | 'claim';

export const SECRET_REF = 'writeConnectionSecretToRef';
export const COMPOSITION_FIELDS = [
  'compositionRef',
  'compositionSelector',
  'compositionRevisionRef',
  'compositionRevisionSelector',
  'compositionUpdatePolicy',
];

/** Crossplane's own fields that a request may set. */
export const settableFields: Record<MachineryShape, string[]> = {
  modern: ['crossplane'],
  legacy: [...COMPOSITION_FIELDS, SECRET_REF],
  claim: [...COMPOSITION_FIELDS, SECRET_REF, 'compositeDeletePolicy'],
};

/** What a new resource's spec gets unless it says otherwise. Crossplane gives a claim no credentials unless it names a Secret. */
export function impliedFields(shape: MachineryShape, name: string): JsonObject {
  return shape === 'claim'
    ? { [SECRET_REF]: { name: `${name}-connection` } }
    : {};
}
