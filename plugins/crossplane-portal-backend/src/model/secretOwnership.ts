/*
 * Decides whether a Secret that a resource names is really that resource's.
 * Nothing is offered or revealed without this.
 */
import { objectAt, type KubeObject, type Metadata } from './kubeObject';
import type { SecretCandidate } from './secretCandidates';

export type SecretVerdict =
  | { outcome: 'offered'; keys: string[] }
  | { outcome: 'withheld'; reason: string }
  /** Someone else's. Even that it exists is not the caller's to know. */
  | { outcome: 'foreign' };

/** Whether a Secret with these owners is that of the object that names it. */
export function isOwnedAsNamed(
  { controllerUid, namedByXrd }: SecretCandidate,
  owners: Metadata['ownerReferences'] = [],
): boolean {
  return owners.some(
    ({ uid, controller }) =>
      uid === controllerUid &&
      (controller || (namedByXrd && owners.length === 1)),
  );
}

export function judgeSecret(
  candidate: SecretCandidate,
  { metadata, json }: KubeObject,
): SecretVerdict {
  if (!isOwnedAsNamed(candidate, metadata.ownerReferences))
    return { outcome: 'foreign' };
  if (metadata.creationTimestamp < candidate.notBefore) {
    return {
      outcome: 'withheld',
      reason:
        "It is older than the resource that now controls it, so it may hold someone else's values.",
    };
  }
  const keys = Object.keys(objectAt(json, 'data')).filter(key =>
    candidate.keyLimits.every(limit => limit.includes(key)),
  );
  return { outcome: 'offered', keys };
}
