import { describeBlocker } from '../../blockers';
import { kindKey } from '../../kinds';
import { branchesOf, deepest, objectsOf, type Tree } from '../../tree';
import { minutesSince, named, type Evidence, type Finding } from '../Finding';

/** Providers often fail at first, as when one part must wait for another to go. */
const PATIENCE_MINUTES = 5;
const ORDINARY_FINALIZER = /^(foregroundDeletion|orphan)$|\.crossplane\.io$/;

const HELD = {
  code: 'deletion-held',
  title: 'The deletion is held up',
} as const;

export function heldByUsage(
  tree: Tree,
  { blockers: [blocker] }: Evidence,
): Finding | undefined {
  if (!blocker) return undefined;
  const own =
    tree.ref.namespace !== undefined &&
    blocker.usage.namespace === tree.ref.namespace;
  const held = tree.object.deletion
    ? { ...HELD, what: 'The deletion' }
    : {
        code: 'change-held' as const,
        title: 'A change is held up',
        what: 'The last change deletes a part, and',
      };
  return {
    code: held.code,
    title: held.title,
    actor: own ? 'requester' : 'platform',
    object: blocker.protects,
    claim: `${held.what} is held up, since ${describeBlocker(blocker)}`,
    remedy: `the ${own ? 'requester' : 'platform team'} must remove ${blocker.by ? `${named(blocker.by)} or ` : ''}that Usage`,
    params: {
      case: 'usage',
      usage: blocker.usage.name,
      user: blocker.by && named(blocker.by),
    },
    shared: 'usage',
  };
}

function heldByPause(tree: Tree): Finding | undefined {
  const paused = deepest(tree, object => object.paused && !!object.deletion);
  return (
    paused && {
      ...HELD,
      actor: paused === tree ? 'requester' : 'platform',
      object: paused.ref,
      claim: `The deletion is held up, since ${named(paused.ref)} is paused`,
      remedy: `the ${paused === tree ? 'requester' : 'platform team'} must resume it`,
      params: { case: 'pause' },
      shared: 'pause',
    }
  );
}

function heldByObject(
  tree: Tree,
  evidence: Evidence,
  since: string,
): Finding | undefined {
  const awaited = (finalizers: string[] = []) =>
    finalizers.filter(name => !ORDINARY_FINALIZER.test(name));
  const failing = deepest(
    tree,
    object =>
      !!object.deletion &&
      object.verdict.failing &&
      object.role !== 'composite',
  );
  const holder =
    failing ??
    deepest(tree, object => awaited(object.deletion?.finalizers).length > 0);
  if (!holder) return undefined;

  const overdue = minutesSince(since, evidence) >= PATIENCE_MINUTES;
  const finalizers = awaited(holder.object.deletion?.finalizers).join(', ');
  return {
    ...HELD,
    actor: overdue ? 'platform' : 'nobody',
    object: holder.ref,
    claim: `The deletion is held up, since ${named(holder.ref)} ${failing ? 'reports an error' : `waits for the finalizer ${finalizers}`}`,
    detail: failing?.object.verdict.message,
    remedy: overdue
      ? 'the platform team must look into it'
      : `this often passes, and the platform team must act only if it lasts over ${PATIENCE_MINUTES} minutes`,
    params: failing ? { case: 'error' } : { case: 'finalizer', finalizers },
    shared: failing ? undefined : finalizers,
  };
}

/** The garbage collector backs off after a refusal, and stalls on a kind that it cannot map. */
function uncollected(
  tree: Tree,
  evidence: Evidence,
  since: string,
): Finding | undefined {
  const left = branchesOf(tree)
    .flatMap(({ object, children }) => (object?.gone ? children : []))
    .find(({ object }) => object && !object.deletion);
  // While another part is going, a Usage may only be making this one wait its turn.
  const underWay = objectsOf(tree).some(
    object => object.deletion && !object.gone,
  );
  if (!left || underWay || minutesSince(since, evidence) < PATIENCE_MINUTES)
    return undefined;
  return {
    ...HELD,
    actor: 'platform',
    object: left.ref,
    claim: `The deletion is held up, since ${named(left.ref)} is still there and is not being deleted`,
    remedy: 'the platform team must look into it',
    shared: 'left behind',
  };
}

/** All that the portal can see has gone. */
function unconfirmed(
  tree: Tree,
  evidence: Evidence,
  since: string,
): Finding | undefined {
  const unread = branchesOf(tree).find(
    ({ gap }) => gap?.reason === 'unreadable',
  );
  if (!unread || objectsOf(tree).some(({ gone }) => !gone)) return undefined;
  const overdue = minutesSince(since, evidence) >= PATIENCE_MINUTES;
  return {
    code: 'deletion-unconfirmed',
    title: 'The deletion cannot be confirmed',
    actor: overdue ? 'platform' : 'nobody',
    object: unread.ref,
    claim: `${named(unread.ref)} cannot be read, so it may still exist`,
    remedy: overdue
      ? 'the platform team must check that it has gone, or let the portal read it'
      : `the platform team is asked to check on it after ${PATIENCE_MINUTES} minutes`,
    shared: kindKey(unread.ref),
  };
}

export function deletion(tree: Tree, evidence: Evidence): Finding | undefined {
  if (!tree.object.deletion) return undefined;
  const { ref } = deepest(tree, ({ gone }) => !gone) ?? tree;
  return (
    heldByUsage(tree, evidence) ??
    heldByPause(tree) ??
    heldByObject(tree, evidence, tree.object.deletion.since) ??
    uncollected(tree, evidence, tree.object.deletion.since) ??
    unconfirmed(tree, evidence, tree.object.deletion.since) ?? {
      code: 'deleting',
      title: 'It is being deleted',
      actor: 'nobody',
      object: ref,
      claim: `${named(ref)} is being deleted`,
      remedy: 'nobody needs to act',
    }
  );
}
