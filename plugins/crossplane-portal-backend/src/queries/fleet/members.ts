/*
 * The resources of an offering as the fleet sees them: each with the revision
 * that its XR is on.
 */
import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  resourceAddress,
  type FleetResource,
  type ResourceAddress,
  type RevisionInfo,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { targetIn } from '../../access/targets';
import type { Cluster } from '../../index/Cluster';
import { clusterUnavailable, coded } from '../../model/errors';
import type { IndexedObject } from '../../model/IndexedObject';
import { kindKey } from '../../model/kinds';
import type { Resource } from '../../model/resource';
import { composedIn } from '../../model/tree';
import type { Xrd } from '../../model/xrd';
import { indexGapsIn } from '../platform/inventoryGaps';

export interface Member {
  resource: Resource;
  /** Absent until Crossplane has chosen, and where a claim's XR cannot be read. */
  composition?: IndexedObject['composition'];
}

export function fleetResourceOf(
  { owners }: Pick<Cluster, 'owners'>,
  { summary }: Resource,
): FleetResource {
  const { uid, owner, parent, namespace } = summary;
  return {
    ...resourceAddress.parse(summary),
    uid,
    owner,
    environment: owners.environmentOf(namespace),
    parent: parent && resourceAddress.parse(parent),
  };
}

/** By namespace and name. Those that are being deleted get no revision any more, and are left out. */
export function membersOf(
  { resources, trees }: Pick<Cluster, 'resources' | 'trees'>,
  offering: string,
): Member[] {
  return resources
    .values()
    .filter(
      ({ summary }) =>
        summary.offering === offering && summary.health !== 'deleting',
    )
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(resource => {
      const tree = trees.at(resource.summary);
      const composition = tree && composedIn(tree)?.object.composition;
      return { resource, composition };
    });
}

/** Why some resources of an offering may be unknown, as sentences. */
export function gapsIn(
  cluster: Cluster,
  access: Access,
  offering: string,
): string[] {
  const { namespaces } = cluster.config;
  return [
    ...indexGapsIn(cluster, access)
      .filter(gap => (gap.offering ?? offering) === offering)
      .map(({ problem }) => problem),
    ...(namespaces
      ? [
          `The portal serves only some namespaces of the cluster ${cluster.name}, and knows nothing of resources in the others.`,
        ]
      : []),
  ];
}

/** A restriction or a policy may keep some namespaces from a viewer. */
export function maySee(
  access: Access,
  cluster: Pick<Cluster, 'name' | 'owners'>,
  { offering, namespace }: ResourceAddress,
): boolean {
  const target = targetIn(cluster, offering, namespace);
  return (
    (access.caller.kind === 'service' && access.can('impact', target)) ||
    (access.can('platform', target) && access.can('read', target))
  );
}

/** Throws unless the index has all the Compositions and revisions, since a missing one would otherwise read as absent. */
export function requireDefinitions({
  name,
  definitions: { xrds, compositions, revisions },
}: Pick<Cluster, 'name' | 'definitions'>): void {
  for (const { status } of [xrds, compositions, revisions])
    if (status.state !== 'synced')
      throw clusterUnavailable(
        status.problem,
        refusal('compositions-loading', { cluster: name }),
      );
}

export function xrdComposedBy(
  { definitions }: Pick<Cluster, 'definitions'>,
  composes: string | undefined,
): Xrd | undefined {
  return definitions.xrds
    .values()
    .find(({ composite }) => kindKey(composite) === composes);
}

/** A revision that a caller named, with what it belongs to. */
export function findRevision(
  cluster: Pick<Cluster, 'name' | 'definitions'>,
  name: string,
): { revision: RevisionInfo; composition: string; xrd: Xrd } {
  requireDefinitions(cluster);
  const { definitions } = cluster;
  const revision = definitions.revisionInfoOf(name);
  const composition = definitions.revisions.get(undefined, name)?.composition;
  if (!revision || !composition)
    throw coded(
      NotFoundError,
      refusal('no-such-revision', { cluster: cluster.name, revision: name }),
    );
  const xrd = xrdComposedBy(
    cluster,
    definitions.compositions.get(undefined, composition)?.composes,
  );
  if (!xrd)
    throw coded(
      NotFoundError,
      refusal('revision-without-offering', {
        revision: name,
        cluster: cluster.name,
      }),
    );
  return { revision, composition, xrd };
}
