import { NotFoundError } from '@backstage/errors';
import type {
  ResourceAddress,
  Verb,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { asCaller, type ClusterAsCaller } from '../access/impersonation';
import { targetIn } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import { summarize } from '../index/summarize';
import { objectAt, type KubeObject } from '../model/kubeObject';
import { placementOf } from '../model/placement';
import { scrubberOf, secretValuesIn } from '../model/redaction';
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

/**
 * Checks access, then reads the resource afresh rather than from the index, so
 * that its UID is current and cluster RBAC has the last word. Every call about
 * one resource starts here.
 */
export async function readResource(
  index: PortalIndex,
  access: Access,
  verb: Verb,
  given: ResourceAddress,
): Promise<{ cluster: ClusterAsCaller; resource: LiveResource }> {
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
  const resource =
    placement &&
    object &&
    liveResourceOf(cluster, { address, xrd, placement }, object);
  // A claimed XR is reached through its claim, whose namespace decides who may see it.
  if (!resource || (xrd.claim && resource.tree.object.claim)) {
    throw new NotFoundError(
      `There is no ${xrd.summary.kind} named ${name}${placement?.namespace ? ` in ${namespace}` : ''}`,
    );
  }
  return { cluster, resource };
}
