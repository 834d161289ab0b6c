/**
 * The backend of Crossplane Portal.
 *
 * @packageDocumentation
 */
export { crossplanePortalPlugin as default } from './plugin';
export { createHiddenOfferingsDecider } from './api/catalogPolicy';
export {
  createCrossplanePortalConditionalDecision,
  crossplanePortalConditions,
  permissionResourceRef,
  type PermissionTarget,
} from './access/permissionRules';
