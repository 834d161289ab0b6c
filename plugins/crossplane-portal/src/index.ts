/**
 * Self-service infrastructure on Crossplane. The default export is the plugin
 * for the new frontend system; the named extensions are for the legacy one.
 *
 * @packageDocumentation
 */
export { crossplanePortalApiRef } from './api/apiRef';
export { isCrossplaneResource } from './entity/isCrossplaneResource';
export {
  formWidgetsApiRef,
  type FormWidgetProps,
  type FormWidgets,
} from './form/widgets';
export * from './legacy/plugin';
export { default } from './plugin';
export * from './legacy/formFields';
export { crossplanePortalTranslationRef } from './translation';
export { crossplanePortalReasonsTranslationRef } from './translation/reasons';
