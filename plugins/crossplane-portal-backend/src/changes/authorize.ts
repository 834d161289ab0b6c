/*
 * The pipeline's first step. Nothing is planned until the caller is allowed and
 * the change has a route.
 */
import { ConflictError, ServiceUnavailableError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  refusal,
  type CreateRequest,
  type ResourceAddress,
  type Verb,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { asCaller, type ClusterAsCaller } from '../access/impersonation';
import { isOfferedTo, notOffered } from '../access/publishing';
import { targetIn, targetOf } from '../access/targets';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import { coded, OutdatedError, refuse } from '../model/errors';
import type { KubeObject } from '../model/kubeObject';
import { placementOf } from '../model/placement';
import type { LiveResource, ResourceLocation } from '../model/resource';
import {
  whyReadOnly,
  routeOf,
  type DeliverySettings,
  type Route,
} from '../model/route';
import { readResource } from '../queries/readResource';
import type { Touches } from './Intent';
import { requireNoRemains } from './requireNoRemains';

/** Finds what a change is about, and throws unless the caller may make it. */
export type Authorize<Subject extends ResourceLocation> = (
  index: PortalIndex,
  access: Access,
) => Promise<{
  cluster: ClusterAsCaller;
  subject: Subject;
  /** What the cluster has now, unless it is to be created. */
  object?: KubeObject;
}>;

/** With a `uid`, only that very object will do. */
export function requireSameObject(
  { metadata }: KubeObject,
  uid: string | undefined,
): void {
  if (uid !== undefined && uid !== metadata.uid)
    throw coded(
      OutdatedError,
      refusal('resource-recreated', { name: metadata.name }),
    );
}

/** The caller needs all the verbs. The first is checked before the cluster is asked. */
export function existingResource(
  address: ResourceAddress,
  uid: string | undefined,
  ...[verb, ...more]: [Verb, ...Verb[]]
): Authorize<LiveResource> {
  return async (index, access) => {
    const { cluster, resource } = await readResource(
      index,
      access,
      verb,
      address,
    );
    requireSameObject(resource.object, uid);
    for (const other of more) access.require(other, targetOf(resource));
    if (resource.tree.object.gone && verb !== 'delete')
      throw coded(
        ConflictError,
        refusal('being-deleted', { name: address.name }),
      );
    return { cluster, subject: resource, object: resource.object };
  };
}

export function newResource(
  request: Pick<
    CreateRequest,
    'cluster' | 'offering' | 'namespace' | 'name' | 'version'
  >,
): Authorize<ResourceLocation> {
  return async (index, access) => {
    const { offering, namespace = NO_NAMESPACE, version } = request;
    const { cluster, xrd } = findOffering(index, request);
    if (!isOfferedTo(access, xrd.summary))
      throw notOffered(cluster.name, xrd.summary);
    const { namespaced, kind } = xrd.summary;
    if (namespaced && namespace === NO_NAMESPACE)
      refuse(['namespace'], refusal('namespace-needed', { kind }));
    if (!namespaced && namespace !== NO_NAMESPACE)
      refuse(['namespace'], refusal('namespace-unwanted', { kind }));

    const target = targetIn(cluster, offering, namespace);
    access.require('create', target);
    access.require('list', target);
    if (!cluster.owners.covers(namespace))
      refuse(
        ['namespace'],
        refusal('namespace-not-served', { namespace, cluster: cluster.name }),
      );
    const problem = cluster.definitions.problemOf(xrd);
    if (problem)
      throw coded(
        ServiceUnavailableError,
        refusal('offering-unusable', { offering, problem }),
      );

    const placement =
      placementOf(xrd, namespace, version) ??
      refuse(
        ['version'],
        refusal('version-not-served', { offering, version: String(version) }),
      );
    const address = {
      cluster: cluster.name,
      offering,
      namespace,
      name: request.name.trim(),
    };
    requireNoRemains(cluster, address);
    return {
      cluster: asCaller(cluster, access.caller),
      subject: { address, xrd, placement },
    };
  };
}

/** The route that a change takes. It throws where there is none, whoever asks. */
export function requireRoute(
  settings: DeliverySettings,
  address: ResourceAddress,
  object: KubeObject | undefined,
  touches: Touches = { type: 'manifest' },
): Route {
  if (touches.type === 'own-object') return { type: 'direct' };
  const route = routeOf(settings, address, object);
  const reason = whyReadOnly(route, object);
  if (reason)
    throw coded(
      ConflictError,
      refusal('read-only', { name: address.name, reason }),
    );
  if (touches.type === 'cluster' && route.type !== 'direct')
    throw coded(ConflictError, refusal(touches.refusal));
  return route;
}
