import {
  resourceEntityRef,
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { healthOf } from '../model/health/health';
import { findCondition } from '../model/kubeObject';
import type { Resource } from '../model/resource';
import { routeUnder } from '../model/route';
import { branchesOf, type Tree } from '../model/tree';
import type { Cluster } from './Cluster';

/** The resource that a tree amounts to. The index and a fresh read both come through here, so they agree. */
export function summarize(
  {
    config,
    definitions,
    owners,
    objects,
    trees,
    reachability,
  }: Pick<
    Cluster,
    'config' | 'definitions' | 'owners' | 'objects' | 'trees' | 'reachability'
  >,
  address: ResourceAddress,
  tree: Tree,
): Resource {
  const { uid, kind, conditions, createdAt, portalAnnotations, namespace } =
    tree.object;
  const composer = trees.parentOf(tree.object);
  const parent = composer && trees.addressOf(composer);
  const watched = objects
    .defined(tree.object)
    ?.collection.statusIn(namespace).state;
  const readOnly =
    tree.object.controllerUid !== undefined ||
    routeUnder(tree.object.agent, config.delivery, address).type ===
      'read-only';
  return {
    key: resourceKey(address),
    owners: owners.of(address.namespace),
    summary: {
      ...address,
      uid,
      kind,
      offeringTitle: definitions.xrd(address.offering)?.summary.title,
      owner: owners.shownFor(address.namespace),
      owners: owners.of(address.namespace),
      entityRef: resourceEntityRef(address),
      health: healthOf(tree),
      ready: findCondition(conditions, 'Ready')?.status ?? 'Unknown',
      synced: findCondition(conditions, 'Synced')?.status ?? 'Unknown',
      stale:
        reachability.status.state === 'unreachable' ||
        (watched !== 'synced' && watched !== 'loading'),
      incomplete: branchesOf(tree).some(
        ({ gap }) => gap?.reason === 'unreadable',
      ),
      parent: parent && { ...parent, entityRef: resourceEntityRef(parent) },
      readOnly: readOnly || undefined,
      components: portalAnnotations?.components ?? [],
      system: portalAnnotations?.system,
      connectionSecrets: [
        ...new Set(trees.secretsOf(tree).map(secret => secret.name)),
      ],
      createdAt,
      expiresAt: portalAnnotations?.expiresAt,
      invalidExpiry: portalAnnotations?.invalidExpiry,
    },
  };
}
