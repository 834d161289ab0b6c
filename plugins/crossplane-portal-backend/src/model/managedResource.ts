import { valueAt } from '@crossplane-portal/plugin-crossplane-portal-common';
import { stringAt, type KubeObject } from './kubeObject';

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

/** Whether what an object stands for stays in the cloud when the object is deleted. */
export function isOrphaning(object: KubeObject): boolean {
  const notes = object.metadata.annotations ?? {};
  if (
    Object.entries(KEEPING).some(([key, values]) => values.includes(notes[key]))
  )
    return true;
  const policies = managementPoliciesOf(object);
  if (policies.includes('Delete')) return false;
  return (
    !policies.includes('*') ||
    stringAt(object.json, 'spec', 'deletionPolicy') === 'Orphan'
  );
}
