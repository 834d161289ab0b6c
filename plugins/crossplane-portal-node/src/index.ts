/**
 * The extension points of Crossplane Portal's backend.
 *
 * @packageDocumentation
 */

export {
  costExtensionPoint,
  type CostEstimator,
  type CostExtensionPoint,
  type EstimatedPart,
  type EstimateRequest,
} from './cost';
export {
  credentialExtensionPoint,
  type ClusterCredential,
  type CredentialExtensionPoint,
  type CredentialProvider,
  type CredentialRequest,
} from './credentials';
export {
  healthExtensionPoint,
  type HealthConvention,
  type HealthExtensionPoint,
  type HealthReading,
} from './health';
export {
  policyExtensionPoint,
  type ChangePolicy,
  type JudgedChange,
  type PolicyExtensionPoint,
  type PolicyVerdict,
} from './policy';
