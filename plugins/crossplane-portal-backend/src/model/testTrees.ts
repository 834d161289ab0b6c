import type {
  Condition,
  JsonObject,
  TreeNode,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { indexedObject } from './IndexedObject';
import { kubeObject } from './kubeObject';
import { objectNameOf, type Branch, type Tree } from './tree';

export const CREATED = '2030-01-01T00:00:00Z';

export function condition(
  type: string,
  status: Condition['status'],
  reason = '',
  message = '',
): JsonObject {
  return { type, status, reason, message };
}
export const READY = condition('Ready', 'True', 'Available');
export const CREATING = condition('Ready', 'False', 'Creating');
export const SYNCED = condition('Synced', 'True', 'ReconcileSuccess');
export const unsynced = (message: string) =>
  condition('Synced', 'False', 'ReconcileError', message);

interface Sketch {
  apiVersion?: string;
  kind?: string;
  name?: string;
  metadata?: JsonObject;
  spec?: JsonObject;
  status?: JsonObject;
  conditions?: JsonObject[];
}

const KINDS = {
  claim: 'Claim',
  composite: 'Stack',
  managed: 'Instance',
  other: 'Thing',
};

/** For tests: a tree as the index would hold it. */
export function node(
  role: TreeNode['role'],
  sketch: Sketch = {},
  ...children: Branch[]
): Tree {
  const {
    apiVersion = 'example.org/v1',
    kind = KINDS[role],
    name = role,
    metadata,
    spec = {},
    status,
    conditions = [],
  } = sketch;
  const object = indexedObject(
    kubeObject({
      metadata: {
        name,
        namespace: 'team-a',
        uid: name,
        creationTimestamp: CREATED,
        ...metadata,
      },
      spec,
      status: { conditions, ...status },
    }),
    { apiVersion, kind, plural: '', namespaced: true, categories: [role] },
  );
  return { ref: objectNameOf(object), object, children };
}
