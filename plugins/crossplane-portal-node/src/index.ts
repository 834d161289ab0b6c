/**
 * The extension points of Crossplane Portal's backend.
 *
 * @packageDocumentation
 */

export {
  healthExtensionPoint,
  type HealthConvention,
  type HealthExtensionPoint,
  type HealthReading,
} from './health';
