import { ownProperty } from './values';
import type { JsonSchema } from '../wire/json';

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
