/*
 * The URL paths of the Kubernetes API.
 */
import { InputError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from '../model/errors';
import { groupOf, type ApiType } from '../model/kinds';

/** Names also come from objects that users can edit, so each is made safe here. */
function segment(part: string): string {
  if (!part || part === '.' || part === '..' || /[/%]/.test(part)) {
    throw coded(InputError, refusal('not-an-object-name', { name: part }));
  }
  return encodeURIComponent(part);
}

export function apiPath(apiVersion: string): string {
  const group = groupOf(apiVersion);
  return group
    ? `/apis/${segment(group)}/${segment(apiVersion.slice(group.length + 1))}`
    : `/api/${segment(apiVersion)}`;
}

export function pathOf(
  type: ApiType,
  namespace?: string,
  name?: string,
): string {
  const scope =
    type.namespaced && namespace !== undefined
      ? `/namespaces/${segment(namespace)}`
      : '';
  return `${apiPath(type.apiVersion)}${scope}/${segment(type.plural)}${name === undefined ? '' : `/${segment(name)}`}`;
}
