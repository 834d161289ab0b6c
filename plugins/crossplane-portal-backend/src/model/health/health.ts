import type { Health } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { IndexedObject } from '../IndexedObject';
import { findCondition } from '../kubeObject';
import { deepest, objectsOf, type Tree } from '../tree';

/** Functions and providers stamp no generation on their conditions, so only these two count. */
function isCurrent({ conditions, generation = 0 }: IndexedObject): boolean {
  const [ready, synced] = ['Ready', 'Synced'].map(type =>
    findCondition(conditions, type),
  );
  return (
    synced?.status !== 'False' &&
    [ready, synced].every(
      condition => (condition?.observedGeneration ?? Infinity) >= generation,
    )
  );
}

/** One word for a resource and everything under it. */
export function healthOf(tree: Tree): Health {
  const { verdict, conditions, role } = tree.object;
  if (verdict.state === 'paused' || verdict.state === 'deleting')
    return verdict.state;
  const ready = findCondition(conditions, 'Ready')?.status === 'True';
  if (objectsOf(tree).some(object => object.verdict.failing))
    return ready ? 'degraded' : 'failing';
  if (!ready) return 'provisioning';
  // A claim reports an edit as done once it has handed it to its XR.
  const composite = role === 'claim' ? tree.children[0]?.object : undefined;
  return isCurrent(tree.object) &&
    (!composite || composite.paused || isCurrent(composite))
    ? 'ready'
    : 'updating';
}

/**
 * When the present health began, as far as the objects tell. A condition's time
 * also moves when only its message does, so `HealthHistory` knows better.
 */
export function onsetOf(tree: Tree, health: Health): string {
  const { createdAt, deletion } = tree.object;
  if (deletion) return deletion.since;
  if (health === 'provisioning') return createdAt;
  const { object } = deepest(tree, ({ verdict }) => verdict.failing) ?? tree;
  return object.conditions.reduce(
    (latest, { lastTransitionTime: time = '' }) =>
      Date.parse(time) > Date.parse(latest) ? time : latest,
    createdAt,
  );
}
