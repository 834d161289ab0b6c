import { deepest, type Tree } from '../../tree';
import { named, type Finding } from '../Finding';

export function pause(tree: Tree): Finding | undefined {
  const own = tree.object.verdict.state === 'paused';
  const paused = own
    ? tree
    : deepest(tree, ({ verdict }) => verdict.state === 'paused');
  // The portal can resume only a resource, not a part of one.
  const actor = own && !tree.object.controllerUid ? 'requester' : 'platform';
  return (
    paused && {
      code: 'paused',
      title: 'It is paused',
      actor,
      object: paused.ref,
      claim: `${named(paused.ref)} is paused, so no change to it is applied`,
      remedy: `the ${actor === 'platform' ? 'platform team' : actor} must resume it`,
    }
  );
}
