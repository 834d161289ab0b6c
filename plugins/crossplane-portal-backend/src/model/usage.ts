/*
 * A Usage is Crossplane's way to forbid deleting an object, for a reason or
 * because another uses it. Deletion protection is one that the portal made.
 */
import type { ObjectName } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ApiType } from './kinds';
import { objectAt, stringAt, type KubeObject } from './kubeObject';

export const USAGES: ApiType = {
  apiVersion: 'protection.crossplane.io/v1beta1',
  kind: 'Usage',
  plural: 'usages',
  namespaced: true,
};

export const CLUSTER_USAGES: ApiType = {
  ...USAGES,
  kind: 'ClusterUsage',
  plural: 'clusterusages',
  namespaced: false,
};

export const LEGACY_USAGES: ApiType = {
  ...USAGES,
  apiVersion: 'apiextensions.crossplane.io/v1beta1',
  namespaced: false,
};

export interface Usage extends ObjectName {
  type: ApiType;
  /** Unset until Crossplane has resolved a selector. */
  of?: ObjectName;
  by?: ObjectName;
  reason?: string;
}

export function readUsage(
  { metadata, json }: KubeObject,
  type: ApiType,
): Usage {
  const party = (side: 'of' | 'by'): ObjectName | undefined => {
    const given = objectAt(json, 'spec', side);
    const [apiVersion, kind] = ['apiVersion', 'kind'].map(key =>
      stringAt(given, key),
    );
    const name = stringAt(given, 'resourceRef', 'name');
    const namespace =
      stringAt(given, 'resourceRef', 'namespace') ?? metadata.namespace;
    return apiVersion && kind && name
      ? { apiVersion, kind, namespace, name }
      : undefined;
  };
  return {
    type,
    apiVersion: type.apiVersion,
    kind: type.kind,
    namespace: metadata.namespace,
    name: metadata.name,
    of: party('of'),
    by: party('by'),
    reason: stringAt(json, 'spec', 'reason'),
  };
}
