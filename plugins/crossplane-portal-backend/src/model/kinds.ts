/*
 * How kinds and objects are named. Keys leave out the version, since the same
 * object is served under several.
 */
import type { ObjectName } from '@crossplane-portal/plugin-crossplane-portal-common';

/** A kind, with what is needed to reach it. */
export interface ApiType {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  categories?: string[];
}

export const SECRETS: ApiType = {
  apiVersion: 'v1',
  kind: 'Secret',
  plural: 'secrets',
  namespaced: true,
};
export const EVENTS: ApiType = {
  apiVersion: 'v1',
  kind: 'Event',
  plural: 'events',
  namespaced: true,
};
export const NAMESPACES: ApiType = {
  apiVersion: 'v1',
  kind: 'Namespace',
  plural: 'namespaces',
  namespaced: false,
};

export function groupOf(apiVersion: string): string {
  return apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
}

/** Whether a cluster could have such a kind. Any other could share its `kindKey` with one that it has. */
export function isWellFormedKind({
  apiVersion,
  kind,
}: Pick<ApiType, 'apiVersion' | 'kind'>): boolean {
  return (
    /^[a-z][a-z\d-]{0,62}$/i.test(kind) &&
    /^([a-z\d][a-z\d.-]{0,252}\/)?[a-z][a-z\d-]{0,62}$/.test(apiVersion)
  );
}

/** `Kind.group`, or `Kind` in the core group. Kinds alone are not unique, and versions come and go. */
export function kindKey({
  apiVersion,
  kind,
}: {
  apiVersion: string;
  kind: string;
}): string {
  const group = groupOf(apiVersion);
  return group ? `${kind}.${group}` : kind;
}

/** The same for every version of an object. */
export function objectKey(object: ObjectName): string {
  return `${kindKey(object)}/${object.namespace ?? ''}/${object.name}`;
}
