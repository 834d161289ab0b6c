/*
 * What is remembered of a resource from one look to the next. It is stored, so
 * it holds no message and no value of a spec. Times are in milliseconds since
 * the epoch.
 */
import { cause } from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import type { IndexedObject } from '../IndexedObject';
import { findCondition } from '../kubeObject';
import { branchesOf, objectsOf, type Tree } from '../tree';
import {
  faultIn,
  healthOf,
  isReady,
  isSilent,
  isStamped,
  lastReportOf,
} from './health';

/** A cause that someone must act on. It names no object and quotes nothing, so anyone may see it. */
const trouble = z.object({
  code: z.string(),
  title: z.string(),
  actor: cause.shape.actor,
  /** The same for resources that have the same trouble, on every replica. */
  key: z.string(),
  /** Since when it has had any trouble, and since when this one. */
  since: z.number(),
  causeSince: z.number(),
});
export type Trouble = z.infer<typeof trouble>;

export const healthMemory = z.object({
  wasReady: z.boolean(),
  /** Set while one that was ready is not. */
  unreadySince: z.number().optional(),
  /** The tree as it was when all of it was last ready, to tell a change from a breakdown. */
  whole: z
    .object({ at: z.number(), parts: z.number(), generations: z.number() })
    .optional(),
  /** Set while something is unfinished and nothing reports an error. Unless its start was `seen`, the objects date it. */
  wait: z.object({ since: z.number(), seen: z.boolean() }).optional(),
  /** The last edit, where the conditions do not say which one they are about. */
  edit: z.object({ generation: z.number(), at: z.number() }).optional(),
  /** Failures that followed each other closely. `gap` is the calm before the last. */
  relapses: z
    .object({
      first: z.number(),
      last: z.number(),
      count: z.number(),
      gap: z.number(),
      clearedAt: z.number().optional(),
    })
    .optional(),
  trouble: trouble.optional(),
});
export type HealthMemory = z.infer<typeof healthMemory>;

/** A memory with its version. Of two, the later version holds. */
export interface VersionedMemory {
  memory: HealthMemory;
  version: number;
}

export const NO_MEMORY: HealthMemory = { wasReady: false };

/** A failure after this much calm is a new one. */
export const CALM_MS = 2 * 60_000;

/** One look at a tree. */
export interface Look {
  now: number;
  /** Whether the portal has watched it since the last look, so that what differs has only just happened. */
  watched: boolean;
}

export function isUnfinished({ verdict }: IndexedObject): boolean {
  return verdict.state === 'pending' || verdict.state === 'deleting';
}

function isWaiting(tree: Tree): boolean {
  const health = healthOf(tree);
  // The parts of a paused resource go on, but it creates none.
  if (health === 'paused')
    return objectsOf(tree).some(
      object => isUnfinished(object) && object.controllerUid,
    );
  return (
    health !== 'ready' ||
    branchesOf(tree).some(({ object, gap }) =>
      object ? isUnfinished(object) : gap?.reason === 'missing',
    )
  );
}

/** A time since which some object has provably been waiting. */
function waitingSinceIn(tree: Tree, now: number): number {
  return objectsOf(tree)
    .filter(
      object =>
        object.verdict.state === 'pending' &&
        (isSilent(object) ||
          object.conditions.some(
            ({ type, status }) =>
              status !== 'True' && /^(Ready|Synced|Available)$/.test(type),
          )),
    )
    .reduce(
      (since, object) => Math.min(since, lastReportOf(object) || now),
      now,
    );
}

function shapeOf(tree: Tree) {
  return {
    parts: branchesOf(tree).length,
    generations: objectsOf(tree).reduce(
      (sum, { generation = 0 }) => sum + generation,
      0,
    ),
  };
}

/** Whether no spec in the tree has changed since all of it was ready. */
export function isUnchanged(tree: Tree, { whole }: HealthMemory): boolean {
  if (!whole) return false;
  const { parts, generations } = shapeOf(tree);
  return whole.parts === parts && whole.generations === generations;
}

/** Whether it has gained parts, and all that it had before are still ready. */
export function isGrowing(tree: Tree, { whole }: HealthMemory): boolean {
  return (
    !!whole &&
    branchesOf(tree).length > whole.parts &&
    objectsOf(tree).every(
      object =>
        !isUnfinished(object) ||
        object.refs ||
        // Kubernetes rounds its times down to a second.
        Date.parse(object.createdAt) + 1000 > whole.at,
    )
  );
}

/** Whether all that is unfinished is being replaced while it goes on working, which needs no change of a spec in the tree. */
export function isRollingOut(tree: Tree): boolean {
  const unfinished = objectsOf(tree).filter(
    object => isUnfinished(object) && !object.refs,
  );
  return (
    unfinished.length > 0 &&
    unfinished.every(({ verdict }) => verdict.rollingOut)
  );
}

function nextWait(
  tree: Tree,
  { wait, trouble: troubled }: HealthMemory,
  { now, watched }: Look,
): HealthMemory['wait'] {
  // Parts that waited for a broken one get their full time once that is mended.
  const seen = wait?.seen ?? (watched || !!troubled);
  const since = wait?.since ?? now;
  return { since: seen ? since : waitingSinceIn(tree, since), seen };
}

function nextRelapses(
  before: HealthMemory['relapses'],
  failed: boolean,
  now: number,
): HealthMemory['relapses'] {
  const gap = now - (before?.clearedAt ?? now);
  if (!before || gap >= CALM_MS)
    return failed ? { first: now, last: now, count: 1, gap: 0 } : undefined;
  if (before.clearedAt === undefined)
    return failed ? before : { ...before, clearedAt: now };
  return failed
    ? { first: before.first, last: now, count: before.count + 1, gap }
    : before;
}

function nextEdit(
  { object }: Tree,
  { edit }: HealthMemory,
  now: number,
): HealthMemory['edit'] {
  const { generation = 0 } = object;
  if (isStamped(object)) return undefined;
  // Until it is first ready, it is Crossplane that writes to the spec.
  if (!edit) return isReady(object) ? { generation, at: 0 } : undefined;
  return generation > edit.generation ? { generation, at: now } : edit;
}

function unreadySinceOf({ object }: Tree, { now, watched }: Look): number {
  const { lastTransitionTime = '' } =
    findCondition(object.conditions, 'Ready') ?? {};
  return watched ? now : Math.min(now, Date.parse(lastTransitionTime) || now);
}

/** The memory after a look. A second look at the same tree changes nothing. `judge` keeps its `trouble`. */
export function remember(
  tree: Tree,
  before: HealthMemory,
  look: Look,
): HealthMemory {
  const { now } = look;
  const ready = isReady(tree.object);
  const wasReady = before.wasReady || ready;
  if (tree.object.deletion) return { wasReady, trouble: before.trouble };

  const faulty = !!faultIn(tree);
  const waiting = !faulty && isWaiting(tree);
  // Nobody keeps the `Ready` of a paused resource current.
  const down = wasReady && !ready && !tree.object.paused;
  const unchanged = isUnchanged(tree, before);
  const isWhole = ready && !faulty && !waiting;
  return {
    wasReady,
    unreadySince: down
      ? (before.unreadySince ?? unreadySinceOf(tree, look))
      : undefined,
    whole: isWhole && !unchanged ? { at: now, ...shapeOf(tree) } : before.whole,
    wait: waiting ? nextWait(tree, before, look) : undefined,
    edit: nextEdit(tree, before, now),
    relapses: nextRelapses(
      // Parts often fail for a while as they come up, and that is over once it is ready.
      wasReady === before.wasReady ? before.relapses : undefined,
      faulty || (down && unchanged),
      now,
    ),
    trouble: before.trouble,
  };
}
