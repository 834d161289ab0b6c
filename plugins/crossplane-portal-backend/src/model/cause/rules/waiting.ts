import { healthOf } from '../../health/health';
import { branchesOf, deepest, type Tree } from '../../tree';
import { minutesSince, named, type Evidence, type Finding } from '../Finding';

/** A running controller writes some condition within seconds, however slow its cloud is. */
const SILENCE_MINUTES = 5;

export function noController(
  tree: Tree,
  evidence: Evidence,
): Finding | undefined {
  const silent = deepest(
    tree,
    ({ role, conditions, createdAt }) =>
      role !== 'other' &&
      !conditions.length &&
      minutesSince(createdAt, evidence) >= SILENCE_MINUTES,
  );
  return (
    silent && {
      code: 'no-controller',
      title: 'No controller reports on it',
      actor: 'platform',
      object: silent.ref,
      claim: `Nothing has reported on ${named(silent.ref)} since it was created`,
      remedy: `the platform team must check that ${silent.object.role === 'managed' ? 'its provider' : 'Crossplane'} is running`,
    }
  );
}

/** Slow rather than broken. */
export function waiting(tree: Tree): Finding | undefined {
  const health = healthOf(tree);
  if (health !== 'provisioning' && health !== 'updating') return undefined;
  const slow =
    deepest(tree, ({ verdict }) => verdict.state !== 'ready') ?? tree;
  const absent = branchesOf(slow).find(({ gap }) => gap?.reason === 'missing');
  const unfinished =
    slow.object.verdict.state === 'ready' ||
    (slow === tree && health === 'updating')
      ? 'is applying its last change'
      : 'is not ready yet';
  return {
    code: 'waiting',
    title: 'It is under way',
    actor: 'nobody',
    object: (absent ?? slow).ref,
    claim: absent
      ? `${named(absent.ref)} has not been created yet`
      : `${named(slow.ref)} ${unfinished}`,
    detail: absent ? undefined : slow.object.verdict.message,
    remedy: 'nothing reports an error, so nobody needs to act',
    shared: (absent ?? slow).ref.kind,
  };
}
