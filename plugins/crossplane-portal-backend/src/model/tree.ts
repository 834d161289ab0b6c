/*
 * A resource with all that it composed. A branch has either an object that is
 * proven to belong there or a gap that says why it has none, so what could not
 * be read never looks like nothing.
 */
import type { ObjectName } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { IndexedObject } from './IndexedObject';

/** Why a referenced object is not in the tree. */
export type Gap =
  | { reason: 'missing' | 'foreign' | 'loading' }
  /** Secrets are never indexed. */
  | { reason: 'secret' }
  /** `unserved`: the cluster has no such kind. */
  | { reason: 'unserved'; problem: string }
  /** `retried`: by a failure that can pass, rather than by a refusal or a limit. */
  | { reason: 'unreadable'; problem: string; retried?: boolean };

export interface Branch {
  ref: ObjectName;
  /** Set only if its parent is proven to control it; otherwise `gap` is. */
  object?: IndexedObject;
  gap?: Gap;
  children: Branch[];
}

export interface Tree extends Branch {
  object: IndexedObject;
}

/** Every branch, parents first. */
export function branchesOf(branch: Branch): Branch[] {
  return [branch, ...branch.children.flatMap(branchesOf)];
}

/** Every object that is really there, parents first. */
export function objectsOf(branch: Branch): IndexedObject[] {
  return branchesOf(branch).flatMap(({ object }) => object ?? []);
}

/** The XR that Crossplane composes: the resource itself, or a claim's. */
export function composedIn(tree: Tree): Tree | undefined {
  if (tree.object.role !== 'claim') return tree;
  return tree.children.find((branch): branch is Tree => !!branch.object);
}

/** The matching object that is furthest from the root; of several, the first. */
export function deepest(
  tree: Tree,
  matches: (object: IndexedObject) => boolean,
): Tree | undefined {
  let found: Tree | undefined;
  for (
    let level: Branch[] = [tree];
    level.length;
    level = level.flatMap(({ children }) => children)
  ) {
    found =
      level.find(
        (branch): branch is Tree => !!branch.object && matches(branch.object),
      ) ?? found;
  }
  return found;
}

export function objectNameOf({
  apiVersion,
  kind,
  namespace,
  name,
}: ObjectName): ObjectName {
  return { apiVersion, kind, namespace, name };
}
