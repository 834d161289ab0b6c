import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  RELATION_DEPENDS_ON,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { toError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  resourceEntityRef,
  type DeletionPreview,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetOf } from '../access/targets';
import type { PortalIndex } from '../index/PortalIndex';
import type { Trees } from '../index/Trees';
import { named } from '../model/cause/Finding';
import { stayingIn } from '../model/staying';
import { branchesOf, objectNameOf, objectsOf, type Tree } from '../model/tree';
import { readResource } from './readResource';
import { referrerFinder } from './usedBy';
import { visibleBlockers, visibleTree } from './visibleTree';

/** Each ref goes into the URL of the request to the catalog. */
const REFS_PER_QUERY = 40;

/** The entities outside the tree that depend on the resource or on one nested in it, as far as the caller may see them. */
async function dependentsOf(
  catalog: CatalogService,
  credentials: BackstageCredentials,
  trees: Trees,
  tree: Tree,
) {
  const objects = objectsOf(tree);
  const own = [
    ...new Set(
      objects
        .flatMap(object => trees.addressOf(object) ?? [])
        .map(resourceEntityRef),
    ),
  ];
  // The catalog learns of these a moment after the cluster.
  const dependents = new Set(
    objects.flatMap(
      ({ portalAnnotations }) => portalAnnotations?.components ?? [],
    ),
  );
  const warnings = [];
  try {
    for (let at = 0; at < own.length; at += REFS_PER_QUERY) {
      const { items } = await catalog.getEntities(
        {
          filter: {
            [`relations.${RELATION_DEPENDS_ON}`]: own.slice(
              at,
              at + REFS_PER_QUERY,
            ),
          },
          fields: ['kind', 'metadata.namespace', 'metadata.name'],
        },
        { credentials },
      );
      for (const entity of items) dependents.add(stringifyEntityRef(entity));
    }
  } catch (error) {
    warnings.push(
      `The catalog could not be asked what depends on ${tree.ref.name}: ${toError(error).message}`,
    );
  }
  return {
    dependents: [...dependents].filter(ref => !own.includes(ref)).sort(),
    warnings,
  };
}

function caveatsOf(tree: Tree): string[] {
  return branchesOf(tree)
    .slice(1)
    .flatMap(({ ref, object, gap }) => {
      if (gap?.reason === 'unreadable' || gap?.reason === 'loading')
        return `${named(ref)} could not be read, so what happens to it and to anything under it is unknown.`;
      return object?.paused
        ? `${named(ref)} is paused, and the teardown will wait until it is resumed.`
        : [];
    });
}

/** Reads only. A dry-run DELETE that a Usage denies can make Crossplane delete for real later. */
export async function previewDeletion(
  { index, catalog }: { index: PortalIndex; catalog: CatalogService },
  access: Access,
  address: ResourceAddress,
): Promise<DeletionPreview> {
  const { cluster, resource } = await readResource(
    index,
    access,
    'read',
    address,
  );
  const { scrub } = resource;
  const tree = await visibleTree(cluster, resource.tree);
  const [{ blockers, hidden }, { dependents, warnings }] = await Promise.all([
    visibleBlockers(cluster, tree),
    dependentsOf(catalog, access.caller.credentials, cluster.trees, tree),
  ]);
  const referrers = referrerFinder(cluster)(resource.tree);
  const usedBy = referrers.filter(summary =>
    access.can('list', targetOf({ summary, owners: resource.owners })),
  );
  const staying = stayingIn(tree);
  return {
    deleted: objectsOf(tree)
      .filter(object => !object.gone && !staying.has(object))
      .map(objectNameOf),
    orphaned: [...staying].map(({ orphan, ...object }) => ({
      ...objectNameOf(object),
      externalName: orphan?.externalName && scrub(orphan.externalName),
    })),
    blockers: blockers.map(blocker => ({
      ...blocker,
      reason: blocker.reason && scrub(blocker.reason),
    })),
    dependents: [
      ...new Set([...dependents, ...usedBy.map(({ entityRef }) => entityRef)]),
    ].sort(),
    usedBy: usedBy.length ? usedBy : undefined,
    warnings: [
      ...(usedBy.length < referrers.length
        ? ['A resource that you may not see refers to it.']
        : []),
      ...caveatsOf(tree),
      ...(hidden ? ['A Usage that you may not read blocks the deletion.'] : []),
      ...cluster.usages
        .problemsIn(tree.ref.namespace)
        .map(problem => `Some Usages could not be checked. ${problem}`),
      ...warnings,
    ],
  };
}
