import type { RequestContext } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import type { Cluster } from '../index/Cluster';

/** What values from context are worked out from, for a caller in a namespace. */
export function requestContextOf(
  { owners }: Pick<Cluster, 'owners'>,
  { caller }: Access,
  namespace: string,
): RequestContext {
  const metadata = owners.namespaces.get(undefined, namespace)?.metadata;
  return {
    namespaceObject: metadata ? { metadata } : null,
    owner: owners.shownFor(namespace),
    environment: owners.environmentOf(namespace) ?? '',
    user: caller.ref,
  };
}
