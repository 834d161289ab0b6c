import {
  valueAt,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { objectAt, stringAt, type KubeObject } from './kubeObject';

export function externalNameOf({ metadata }: KubeObject): string | undefined {
  return metadata.annotations?.['crossplane.io/external-name'];
}

export function managementPoliciesOf({ json }: KubeObject): string[] {
  const policies = valueAt(json, ['spec', 'managementPolicies']);
  return Array.isArray(policies) ? policies.map(String) : ['*'];
}

/** The annotations with which other operators' objects leave their cloud resource behind. */
const KEEPING = {
  'services.k8s.aws/deletion-policy': ['retain'],
  'serviceoperator.azure.com/reconcile-policy': ['skip', 'detach-on-delete'],
  'cnrm.cloud.google.com/deletion-policy': ['abandon'],
};

function isKept(json: JsonObject): boolean {
  return Object.entries(KEEPING).some(([key, values]) =>
    values.includes(stringAt(json, 'metadata', 'annotations', key) ?? ''),
  );
}

/** Whether what an object stands for stays in the cloud when the object is deleted. */
export function isOrphaning(object: KubeObject): boolean {
  const { json } = object;
  // provider-kubernetes wraps other operators' objects, and had a policy of its own in v1alpha1.
  if (
    isKept(json) ||
    isKept(objectAt(json, 'spec', 'forProvider', 'manifest')) ||
    ['Observe', 'ObserveCreateUpdate'].includes(
      stringAt(json, 'spec', 'managementPolicy') ?? '',
    )
  )
    return true;
  const policies = managementPoliciesOf(object);
  if (policies.includes('Delete')) return false;
  return (
    !policies.includes('*') ||
    stringAt(json, 'spec', 'deletionPolicy') === 'Orphan'
  );
}
