/*
 * What an XRD's schema means for a spec: its fields, defaults, validity and passwords. It is all
 * pure and runs in the browser and the backend alike, so that the two cannot disagree. The API
 * server's dry run has the last word.
 */

export { alternativesOf, type Alternative } from './alternatives';
export {
  COMPOSITION_FIELDS,
  impliedFields,
  isCrossplaneField,
  SECRET_REF,
  settableFields,
  type MachineryShape,
} from './crossplaneFields';
export {
  memberSchema,
  withDefaults,
  withRequiredObjects,
  withValueAt,
} from './defaults';
export { acceptsOtherKeys, specField, type Field } from './fields';
export {
  choiceOf,
  hasHint,
  hintedPlaces,
  isLocked,
  referencedOffering,
  referencesIn,
  unitOf,
  type Reference,
} from './hints';
export { labelOf } from './labels';
export { checkLimits, excessOf } from './limits';
export { itemKeyOf, originsOf } from './listItems';
export { validateName } from './name';
export { passwordsInText } from './passwordsInText';
export { isNamedAsSecret, isSensitive, replaceSensitive } from './sensitive';
export { withPreset, matchesPreset } from './presets';
export { specSchemaOf } from './specSchema';
export { REQUIRED } from './structureRules';
export { validateSpec } from './validateSpec';
export {
  canonicalJson,
  formatPath,
  sameValue,
  valueAt,
  type ValuePath,
} from './values';
export { LAST_APPLIED, redactUrlPasswords, replaceSecrets } from './secrets';
