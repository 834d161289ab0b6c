/*
 * The same resource in other environments: where it is, and how it differs.
 */
import { InputError, NotFoundError, toError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  refusal,
  resourceKey,
  type Comparison,
  type Counterparts,
  type JsonObject,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { isOfferedTo, isShownTo, notOffered } from '../access/publishing';
import { withVisiblePullRequest } from '../access/pullRequests';
import { targetIn, targetOf } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import { coded } from '../model/errors';
import { maskedSpec } from '../model/history/settings';
import { authoredPart } from '../model/machinery';
import { carriedSpec, differencesOf } from '../model/offering/comparison';
import { placementOf } from '../model/placement';
import type { LiveResource, Resource } from '../model/resource';
import type { Listing } from './listing/Listing';
import { readResource } from './readResource';

interface Sources {
  index: PortalIndex;
  listing: Pick<Listing, 'rows'>;
}

function mayCreate(access: Access, cluster: Cluster, at: ResourceAddress) {
  const xrd = cluster.definitions.xrd(at.offering);
  return (
    !!xrd &&
    isOfferedTo(access, xrd.summary) &&
    access.can('create', targetIn(cluster, at.offering, at.namespace))
  );
}

/** The namespaces of the same team in other environments. One without owners has a counterpart only under its own name. */
function placesOn(cluster: Cluster, { summary, owners }: Resource): string[] {
  const namespaces =
    summary.namespace === NO_NAMESPACE
      ? [NO_NAMESPACE].filter(scope => cluster.owners.covers(scope))
      : cluster.owners.names();
  return namespaces.filter(namespace => {
    const environment = cluster.owners.environmentOf(namespace);
    const theirs = cluster.owners.of(namespace);
    return (
      environment &&
      environment !== summary.environment &&
      (owners.length
        ? theirs.some(owner => owners.includes(owner))
        : !theirs.length && namespace === summary.namespace)
    );
  });
}

/** A counterpart has the same offering, and the same name or one of the same components. */
export async function listCounterparts(
  { index, listing }: Sources,
  access: Access,
  address: ResourceAddress,
): Promise<Counterparts> {
  const { resource } = await readResource(index, access, 'read', address);
  const { offering, name, components } = resource.summary;
  const found: Counterparts = { items: [], warnings: [] };
  for (const cluster of index.clusters) {
    if (!access.can('list', { cluster: cluster.name, offering })) continue;
    const { state, title } = cluster.reachability.status;
    const isOffered = !!cluster.definitions.xrd(offering);
    if (
      state !== 'connected' ||
      (isOffered && !cluster.offerings.synced.has(offering))
    ) {
      found.warnings.push(
        `The cluster ${title} could not be read in full, so a counterpart there may be missing.`,
      );
      continue;
    }
    for (const namespace of isOffered ? placesOn(cluster, resource) : []) {
      if (!access.can('read', targetIn(cluster, offering, namespace))) continue;
      const environment = cluster.owners.environmentOf(namespace) ?? '';
      const place = { cluster: cluster.name, offering, namespace, environment };
      const rows = listing
        .rows(namespace)
        .filter(
          ({ summary }) =>
            summary.cluster === cluster.name &&
            summary.offering === offering &&
            (summary.name === name ||
              summary.components.some(ref => components.includes(ref))),
        );
      for (const row of rows) {
        const summary = { uid: '', ...row.summary };
        found.items.push({
          ...place,
          name: summary.name,
          resource: withVisiblePullRequest(access, summary, targetOf(row)),
        });
      }
      if (
        !rows.some(({ summary }) => summary.name === name) &&
        mayCreate(access, cluster, { ...place, name })
      )
        found.items.push({ ...place, name });
    }
  }
  return found;
}

/** The settings that are compared: the author's fields, masked. */
export const comparedSpec = ({ placement, spec }: LiveResource): JsonObject =>
  authoredPart(placement, maskedSpec(placement, spec));

/** The resource that settings are taken from. */
export async function readSource(
  index: PortalIndex,
  access: Access,
  source: ResourceAddress,
  counterpart: ResourceAddress,
): Promise<LiveResource> {
  if (resourceKey(source) === resourceKey(counterpart))
    throw coded(InputError, refusal('own-counterpart'));
  const { resource } = await readResource(index, access, 'read', source);
  if (resource.tree.object.gone)
    throw coded(NotFoundError, refusal('resource-gone', { name: source.name }));
  return resource;
}

export async function compareResource(
  index: PortalIndex,
  access: Access,
  address: ResourceAddress,
  given: Omit<ResourceAddress, 'offering'>,
): Promise<Comparison> {
  const at = { ...given, offering: address.offering };
  const source = comparedSpec(await readSource(index, access, address, at));
  const { cluster, xrd } = findOffering(index, at);
  const placement =
    cluster.owners.covers(at.namespace) && placementOf(xrd, at.namespace);
  const other = await readResource(index, access, 'read', at).catch(error => {
    if (!placement || toError(error).name !== 'NotFoundError') throw error;
    return { resource: undefined, placement };
  });
  if (!other.resource) {
    // What is withheld tells of the schema there.
    if (!isShownTo(access, xrd.summary))
      throw notOffered(cluster.name, xrd.summary);
    const differences = differencesOf(other.placement.schema, {
      source,
      counterpart: {},
    });
    return {
      differences,
      spec: carriedSpec(differences),
      allowed: mayCreate(access, cluster, at),
    };
  }
  const { resource } = other;
  if (resource.tree.object.gone)
    throw coded(NotFoundError, refusal('resource-gone', { name: at.name }));
  return {
    uid: resource.summary.uid,
    differences: differencesOf(resource.placement.schema, {
      source,
      counterpart: comparedSpec(resource),
    }),
    allowed:
      !resource.summary.readOnly && access.can('update', targetOf(resource)),
  };
}
