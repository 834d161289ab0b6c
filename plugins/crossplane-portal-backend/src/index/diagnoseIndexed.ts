import { blockerOf, blockingUsages } from '../model/blockers';
import { diagnose, type Diagnosis } from '../model/cause/diagnose';
import type { Resource } from '../model/resource';
import type { Cluster } from './Cluster';

/**
 * The diagnosis from the index alone, with no I/O. The index has no specs, so
 * `cause` may quote a password that a Composition copied to a field with an
 * innocent name. `title` and `key` cannot.
 */
export function diagnoseIndexed(
  { trees, usages }: Pick<Cluster, 'trees' | 'usages'>,
  { summary }: Resource,
  now = Date.now(),
): Diagnosis | undefined {
  const tree = trees.at(summary);
  if (!tree) return undefined;
  const blocking = tree.object.deletion
    ? blockingUsages(tree, object => usages.of(object))
    : [];
  return diagnose(tree, { now, blockers: blocking.flatMap(blockerOf) });
}
