import { isDeepStrictEqual } from 'node:util';
import { NotFoundError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { isKnownTo } from '../access/publishing';
import type { Cluster } from '../index/Cluster';
import type { Manifest } from '../model/declared/readManifest';
import { clusterUnavailable, coded, refuse } from '../model/errors';
import { groupOf } from '../model/kinds';
import type { Xrd } from '../model/xrd';

const NAMESPACE = ['metadata', 'namespace'];

function offeringOf(cluster: Cluster, access: Access, manifest: Manifest): Xrd {
  const { apiVersion, kind } = manifest;
  const xrd = cluster.definitions.xrds
    .values()
    .find(
      ({ summary, composite, claim }) =>
        summary.group === groupOf(apiVersion) &&
        [composite.kind, claim?.kind].includes(kind),
    );
  if (xrd && isKnownTo(access, cluster, xrd.summary.name)) return xrd;
  const { state, problems } = cluster.reachability.status;
  if (state !== 'connected')
    throw clusterUnavailable(
      problems[0],
      refusal('cluster-connecting', { cluster: cluster.name }),
    );
  throw coded(
    NotFoundError,
    refusal('apply-kind-unknown', { cluster: cluster.name, kind, apiVersion }),
  );
}

/** A resource is read and changed in the referenceable version, so another will do only if its spec means the same. */
function requireReadableVersion(xrd: Xrd, { apiVersion }: Manifest): void {
  const { group, version } = xrd.summary;
  const usual = `${group}/${version}`;
  const [given, read] = [apiVersion, usual].map(wanted =>
    xrd.versions.find(({ name }) => `${group}/${name}` === wanted),
  );
  if (!given || !isDeepStrictEqual(given.schema, read?.schema))
    refuse(
      ['apiVersion'],
      refusal('apply-version-differs', { apiVersion: usual }),
    );
}

/** The resource that a manifest is about. `inQuery` is the namespace for a manifest that names none. */
export function locateManifest(
  cluster: Cluster,
  access: Access,
  manifest: Manifest,
  inQuery?: string,
): ResourceAddress {
  const xrd = offeringOf(cluster, access, manifest);
  requireReadableVersion(xrd, manifest);
  const { kind, metadata } = manifest;
  const { name, namespace: inManifest } = metadata;
  const address = { cluster: cluster.name, offering: xrd.summary.name, name };

  if (kind !== xrd.claim?.kind && !xrd.composite.namespaced) {
    if (inManifest) refuse(NAMESPACE, refusal('namespace-unwanted', { kind }));
    return { ...address, namespace: NO_NAMESPACE };
  }
  if (inManifest && inQuery && inManifest !== inQuery)
    refuse(
      NAMESPACE,
      refusal('apply-namespace-contradicted', { inManifest, inQuery }),
    );
  const namespace =
    inManifest ??
    inQuery ??
    refuse(NAMESPACE, refusal('namespace-needed', { kind }));
  return { ...address, namespace };
}
