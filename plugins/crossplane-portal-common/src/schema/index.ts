export { alternativesOf, type Alternative } from './alternatives';
export { isCrossplaneField } from './crossplaneFields';
export { memberSchema, withDefaults, withRequiredObjects } from './defaults';
export { acceptsOtherKeys, specField, type Field } from './fields';
export { labelOf } from './labels';
export { checkLimits } from './limits';
export { validateName } from './name';
export { isSensitive, replaceSensitive } from './sensitive';
export { specSchemaOf } from './specSchema';
export { validateSpec } from './validateSpec';
export {
  formatPath,
  originOf,
  sameValue,
  valueAt,
  type ValuePath,
} from './values';
export { redactUrlPasswords, replaceSecrets } from './secrets';
