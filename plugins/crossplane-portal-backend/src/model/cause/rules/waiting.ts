/*
 * The causes of a resource under which nothing reports an error: it is slow,
 * or it has been slow for too long.
 */
import { functionConditionOf } from '../../health/functionCondition';
import { healthOf, isSilent, SILENCE_MS } from '../../health/health';
import { DEFAULT_LIMITS, describeDuration } from '../../health/limits';
import { isUnfinished } from '../../health/memory';
import type { IndexedObject } from '../../IndexedObject';
import { kindKey } from '../../kinds';
import { findCondition } from '../../kubeObject';
import { branchesOf, deepest, type Tree } from '../../tree';
import { named, type Evidence, type Finding } from '../Finding';
import { pause } from './pause';

const LOOK_INTO_IT = 'the platform team must look into it';

/** What a resource waits for. `absent` is a part that has not been created. */
function holdupIn(tree: Tree) {
  // A function's own words are meant for users, and say more than a part's.
  const explained = deepest(
    tree,
    object =>
      isUnfinished(object) &&
      !!object.refs &&
      !!functionConditionOf(object.conditions),
  );
  const slow = explained ?? deepest(tree, isUnfinished) ?? tree;
  const absent = explained
    ? undefined
    : branchesOf(slow).find(({ gap }) => gap?.reason === 'missing');
  const applying =
    !isUnfinished(slow.object) ||
    (slow === tree && healthOf(tree) === 'updating');
  const present = applying ? 'applying' : 'unready';
  return {
    object: (absent ?? slow).ref,
    detail: absent ? undefined : slow.object.verdict.message,
    state: absent ? 'absent' : present,
    /** Whether an XR itself is the deepest, rather than something in it. */
    composite: !absent && !!slow.object.refs,
  } as const;
}

function noController(tree: Tree, { now }: Evidence): Finding | undefined {
  const silent = deepest(
    tree,
    object =>
      isSilent(object) && now - Date.parse(object.createdAt) >= SILENCE_MS,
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

function keepsFailing(tree: Tree, { lastTrouble }: Evidence): Finding {
  const actor = lastTrouble?.actor ?? 'platform';
  return {
    code: 'keeps-failing',
    title: 'It keeps failing',
    actor,
    object: tree.ref,
    claim: `${named(tree.ref)} keeps failing, though nothing reports an error at this moment`,
    remedy: `the ${actor === 'requester' ? actor : 'platform team'} must look into it`,
  };
}

/** The causes that time makes: a resource is failing, although nothing reports an error. */
export function late(tree: Tree, evidence: Evidence): Finding | undefined {
  const { standing, limits = DEFAULT_LIMITS } = evidence;
  if (standing === 'keeps-failing') return keepsFailing(tree, evidence);
  if (standing === 'silent') return noController(tree, evidence);
  if (standing !== 'overdue' && standing !== 'no-longer-ready')
    return undefined;

  const { object, detail, state, composite } = holdupIn(tree);
  const paused = composite && !tree.object.paused && pause(tree);
  if (paused) return paused;
  const common = { actor: 'platform', object, detail } as const;
  if (standing === 'no-longer-ready')
    return {
      ...common,
      code: standing,
      title: 'It is no longer ready',
      claim: `${named(object)} ${state === 'absent' ? 'is missing' : 'is no longer ready'}, and that has lasted over ${describeDuration(limits.grace)}`,
      remedy: LOOK_INTO_IT,
    };
  const predicate = {
    absent: 'has still not been created',
    applying: 'is still applying its last change',
    unready: 'is still not ready',
  }[state];
  return {
    ...common,
    code: standing,
    title: 'It takes too long',
    claim: `${named(object)} ${predicate} after a wait of over ${describeDuration(limits.wait)}`,
    remedy:
      state === 'applying'
        ? 'the platform team must check that Crossplane is running'
        : LOOK_INTO_IT,
  };
}

/** A provider marks a managed resource as `Deleting` as soon as no other finalizer is left on it. */
function isIgnored(object: IndexedObject, now: number): boolean {
  const { role, deletion, conditions, verdict } = object;
  return (
    role === 'managed' &&
    deletion?.finalizers.length === 1 &&
    now - Date.parse(deletion.since) >= SILENCE_MS &&
    !verdict.failing &&
    findCondition(conditions, 'Ready')?.reason !== 'Deleting'
  );
}

/** For a deletion that nothing is known to hold up. */
export function lateDeletion(
  tree: Tree,
  { now, limits = DEFAULT_LIMITS }: Evidence,
  under: Finding,
): Finding | undefined {
  const held = {
    code: 'deletion-held',
    title: 'The deletion is held up',
    actor: 'platform',
  } as const;
  const ignored = deepest(tree, object => isIgnored(object, now));
  if (ignored)
    return {
      ...held,
      object: ignored.ref,
      claim: `The deletion is held up, since the provider of ${named(ignored.ref)} has not begun to delete it`,
      remedy: 'the platform team must check that its provider is running',
      shared: `ignored ${ignored.ref.apiVersion}`,
    };
  if (now - Date.parse(tree.object.deletion?.since ?? '') < limits.wait)
    return undefined;
  return under.code === held.code
    ? { ...under, ...held, remedy: LOOK_INTO_IT }
    : {
        ...held,
        object: under.object,
        claim: `${named(under.object)} is still there after a deletion of over ${describeDuration(limits.wait)}`,
        remedy: LOOK_INTO_IT,
        shared: `overdue ${kindKey(under.object)}`,
      };
}

/** Slow rather than broken. */
export function waiting(
  tree: Tree,
  { standing, limits = DEFAULT_LIMITS }: Evidence,
): Finding | undefined {
  const health = healthOf(tree);
  const underWay = {
    code: 'waiting',
    title: 'It is under way',
    actor: 'nobody',
  } as const;
  const grace = describeDuration(limits.grace);
  if (health === 'ready' && standing === 'unconfirmed')
    return {
      ...underWay,
      object: tree.ref,
      claim: `The portal cannot tell whether the last change to ${named(tree.ref)} has been applied, since this version of Crossplane does not say`,
      remedy: `it counts as ready again if nothing goes wrong within ${grace} of the change`,
      params: { case: 'unconfirmed' },
    };
  if (health !== 'provisioning' && health !== 'updating') return undefined;

  const { object, detail, state } = holdupIn(tree);
  const lapsed = standing === 'in-grace';
  const predicate = {
    absent: lapsed ? 'is missing' : 'has not been created yet',
    applying: 'is applying its last change',
    unready: lapsed ? 'is no longer ready' : 'is not ready yet',
  }[state];
  return {
    ...underWay,
    object,
    claim: `${named(object)} ${predicate}`,
    detail,
    remedy: lapsed
      ? `this may pass, and counts as a failure if it lasts over ${grace}`
      : `nobody needs to act unless the wait lasts over ${describeDuration(limits.wait)}`,
    params: { case: lapsed && state !== 'applying' ? 'lapsed' : state },
    shared: object.kind,
  };
}
