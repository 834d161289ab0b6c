import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  type ResourceAddress,
  type Verb,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { asCaller, type ClusterAsCaller } from '../access/impersonation';
import { targetIn } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import { summarize } from '../index/summarize';
import { coded } from '../model/errors';
import { objectAt, type KubeObject } from '../model/kubeObject';
import { goneManifestOf } from '../model/outline';
import { placementOf } from '../model/placement';
import { scrubberOf, secretValuesIn, withhold } from '../model/redaction';
import type { LiveResource, ResourceLocation } from '../model/resource';

/** A resource made from an object that the API server has just given, or would give after a change. */
export function liveResourceOf(
  cluster: Pick<
    Cluster,
    'config' | 'definitions' | 'owners' | 'objects' | 'trees' | 'judgements'
  >,
  { address, xrd, placement }: ResourceLocation,
  object: KubeObject,
): LiveResource {
  const spec = objectAt(object.json, 'spec');
  const tree = cluster.trees.under(
    cluster.objects.project(
      object,
      placement.type,
      placement.shape === 'legacy',
    ),
  );
  const judgement = cluster.judgements.of(tree);
  return {
    ...summarize(cluster, address, tree, judgement),
    address,
    xrd,
    placement,
    object,
    spec,
    tree,
    judgement,
    scrub: scrubberOf(secretValuesIn(spec, placement.schema)),
  };
}

/** A resource whose XR or claim has gone ahead of its parts, and its spec with it. */
function remainsOf(
  cluster: Parameters<typeof liveResourceOf>[0],
  location: ResourceLocation,
): LiveResource | undefined {
  const tree = cluster.trees.remainsAt(location.address);
  if (!tree) return undefined;
  const judgement = cluster.judgements.of(tree);
  return {
    ...summarize(cluster, location.address, tree, judgement),
    ...location,
    object: goneManifestOf(tree.object),
    spec: {},
    tree,
    judgement,
    scrub: tree.object.hasPasswords ? withhold : scrubberOf([]),
  };
}

type Found = { cluster: ClusterAsCaller } & (
  { resource: LiveResource } | { resource?: undefined; notFound: Error }
);

/** As `readResource`, for a caller that can go on without the resource. */
export async function findResource(
  index: PortalIndex,
  access: Access,
  verb: Verb,
  given: ResourceAddress,
): Promise<Found> {
  const { offering, namespace, name } = given;
  const address = { cluster: given.cluster, offering, namespace, name };
  const { cluster: found, xrd } = findOffering(index, address);
  const target = targetIn(found, offering, namespace);
  access.require(verb, target);
  // The dry run of an edit answers with the spec, and a reveal with the keys.
  access.require(verb === 'delete' ? 'list' : 'read', target);

  const cluster = asCaller(found, access.caller);
  const placement = cluster.owners.covers(namespace)
    ? placementOf(xrd, namespace)
    : undefined;
  const object =
    placement &&
    (await cluster.callerApi.get(placement.type, placement.namespace, name));
  const location = placement && { address, xrd, placement };
  const resource =
    location &&
    (object
      ? liveResourceOf(cluster, location, object)
      : remainsOf(cluster, location));
  // A claimed XR is reached through its claim, whose namespace decides who may see it.
  if (!resource || (xrd.claim && resource.tree.object.claim)) {
    const notFound = coded(
      NotFoundError,
      placement?.namespace
        ? refusal('no-such-resource-in-namespace', {
            kind: xrd.summary.kind,
            name,
            namespace,
          })
        : refusal('no-such-resource', { kind: xrd.summary.kind, name }),
    );
    return { cluster, notFound };
  }
  return { cluster, resource };
}

/**
 * Checks access, then reads the resource afresh rather than from the index, so
 * that its UID is current and cluster RBAC has the last word. Every call about
 * one resource starts here. A resource is found until its last part has gone.
 */
export async function readResource(
  ...asked: Parameters<typeof findResource>
): Promise<{ cluster: ClusterAsCaller; resource: LiveResource }> {
  const found = await findResource(...asked);
  if (!found.resource) throw found.notFound;
  return found;
}
