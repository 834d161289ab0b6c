import {
  refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../index/Cluster';
import { FieldConflictError } from '../model/errors';
import { branchesOf } from '../model/tree';

/**
 * The API server frees a name before the parts have gone. A new resource could then
 * take over their names in the cloud, and lose what it has there as they are deleted.
 */
export function requireNoRemains(
  { trees }: Pick<Cluster, 'trees'>,
  address: ResourceAddress,
): void {
  const tree = trees.at(address);
  if (!tree?.object.deletion) return;
  // The index may not have heard yet that the object itself has gone.
  const left = branchesOf(tree)
    .slice(1)
    .some(({ object, gap }) =>
      object ? !object.gone : gap?.reason === 'unreadable',
    );
  if (left)
    throw new FieldConflictError([
      {
        path: ['name'],
        ...refusal('name-still-deleting', {
          kind: tree.ref.kind,
          name: address.name,
        }),
      },
    ]);
}
