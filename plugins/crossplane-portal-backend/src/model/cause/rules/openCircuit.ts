import type { IndexedObject } from '../../IndexedObject';
import { findCondition } from '../../kubeObject';
import { deepest, type Tree } from '../../tree';
import { named, type Finding } from '../Finding';

function responsiveOf({ conditions }: IndexedObject) {
  return findCondition(conditions, 'Responsive');
}

/** A warning rather than an error, so it leaves the health as it is. */
export function openCircuit(tree: Tree): Finding | undefined {
  const throttled = deepest(
    tree,
    object =>
      object.role === 'composite' && responsiveOf(object)?.status === 'False',
  );
  return (
    throttled && {
      code: 'open-circuit',
      title: 'The circuit breaker is open',
      actor: 'platform',
      object: throttled.ref,
      claim: `Crossplane’s circuit breaker is open for ${named(throttled.ref)}, so changes are slow to apply`,
      detail: responsiveOf(throttled.object)?.message,
      remedy: 'the platform team must find what keeps changing',
      shared: throttled.ref.kind,
    }
  );
}
