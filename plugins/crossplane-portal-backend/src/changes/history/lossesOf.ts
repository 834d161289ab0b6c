import type {
  Preview,
  PreviewPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterAsCaller } from '../../access/impersonation';
import type { LiveResource } from '../../model/resource';
import { stayingIn } from '../../model/staying';
import { branchesOf, objectNameOf, type Branch } from '../../model/tree';
import { visibleTree } from '../../queries/visibleTree';

/** The parts that go with a resource, in the form of a preview. */
export async function lossesOf(
  cluster: ClusterAsCaller,
  resource: Pick<LiveResource, 'tree'>,
): Promise<Preview> {
  const tree = await visibleTree(cluster, resource.tree);
  const staying = stayingIn(tree);

  function partsUnder({ children }: Branch, parent?: string): PreviewPart[] {
    return children.flatMap(branch => {
      const { object } = branch;
      if (!object) return [];
      // A claim's XR is the resource itself.
      if (object.claim) return partsUnder(branch, parent);
      const resourceName = object.logicalName ?? object.name;
      const part: PreviewPart = {
        ...objectNameOf(object),
        action: 'delete',
        resourceName,
        parent,
        fields: [],
        staysInCloud: staying.has(object) || undefined,
      };
      const path = parent ? `${parent}/${resourceName}` : resourceName;
      return [part, ...partsUnder(branch, path)];
    });
  }

  const isPartial = branchesOf(tree).some(
    ({ gap }) => gap?.reason === 'unreadable' || gap?.reason === 'loading',
  );
  return {
    state: isPartial ? 'partial' : 'complete',
    reason: isPartial ? 'Some of its parts could not be read.' : undefined,
    destructive: true,
    parts: partsUnder(tree),
  };
}
