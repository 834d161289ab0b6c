import type {
  ResourceAddress,
  TreeNode,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { IndexedObject } from './IndexedObject';
import { objectKey } from './kinds';
import type { Scrubber } from './redaction';
import type { Branch, Gap, Tree } from './tree';

function describeGap(
  gap: Gap | undefined,
  deleting: boolean,
): Pick<TreeNode, 'state' | 'message'> {
  switch (gap?.reason) {
    case 'missing':
      return {
        state: 'missing',
        message: deleting
          ? 'It has been deleted.'
          : 'It has not been created, or has been removed.',
      };
    case 'unserved':
      return { state: 'missing', message: gap.problem };
    case 'unreadable':
      return { state: 'unreadable', message: gap.problem };
    case 'foreign':
      return {
        state: 'foreign',
        message: 'It is referred to, but does not belong to this resource.',
      };
    default:
      return { state: 'pending', message: 'The portal is still reading it.' };
  }
}

/** A tree as the API lists it, parents first. */
export function nodesOf(
  tree: Tree,
  addressOf: (object: IndexedObject) => ResourceAddress | undefined,
  scrub: Scrubber,
): TreeNode[] {
  const nodes = new Map<string, TreeNode>();
  const scrubbed = <Report extends { message?: string }>(
    report: Report,
  ): Report => ({
    ...report,
    message: report.message && scrub(report.message),
  });

  function visit(
    { ref, object, gap, children }: Branch,
    depth: number,
    parentId?: string,
  ): void {
    // Not the UID, so that a node keeps its id when it goes from missing to present.
    const id =
      parentId && gap?.reason === 'foreign'
        ? `${parentId} ${objectKey(ref)}`
        : objectKey(ref);
    if (nodes.has(id) && !object) return;
    const place = { ...ref, id, parentId, depth };
    nodes.delete(id);
    nodes.set(
      id,
      scrubbed(
        object
          ? {
              ...place,
              uid: object.uid,
              logicalName: object.logicalName,
              role: object.role,
              state: object.verdict.state,
              message: object.verdict.message,
              conditions: object.conditions.map(scrubbed),
              createdAt: object.createdAt,
              wrapped: object.verdict.wrapped,
              // A claimed XR has no page but its claim's.
              resource: object.claim ? undefined : addressOf(object),
            }
          : {
              ...place,
              role: 'other',
              conditions: [],
              ...describeGap(gap, !!tree.object.deletion),
            },
      ),
    );
    for (const child of children) visit(child, depth + 1, id);
  }

  visit(tree, 0);
  return [...nodes.values()];
}
