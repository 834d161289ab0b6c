/*
 * What a tree says at one moment, with no memory and no clock. judge.ts adds
 * those, and only its health is ever shown.
 */
import type { Health } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { IndexedObject } from '../IndexedObject';
import { findCondition } from '../kubeObject';
import { branchesOf, deepest, objectsOf, type Tree } from '../tree';

/** Functions and providers stamp no generation on their conditions, so only these two count. */
function stampsOf({ conditions }: IndexedObject): number[] {
  return ['Ready', 'Synced'].flatMap(
    type => findCondition(conditions, type)?.observedGeneration ?? [],
  );
}

/** Whether its conditions say which change they are about. Those of Crossplane 1 do not. */
export function isStamped(object: IndexedObject): boolean {
  return stampsOf(object).length > 0;
}

/** Whether its conditions are known to be about an earlier change. */
export function isBehind(object: IndexedObject): boolean {
  return stampsOf(object).some(stamp => stamp < (object.generation ?? 0));
}

function isCurrent(object: IndexedObject): boolean {
  return (
    findCondition(object.conditions, 'Synced')?.status !== 'False' &&
    !isBehind(object)
  );
}

/** Providers stamp a generation on `Synced` alone. */
function isUnreconciled({ conditions, generation = 0 }: IndexedObject) {
  const stamp = findCondition(conditions, 'Synced')?.observedGeneration;
  return stamp !== undefined && stamp < generation;
}

/** Whether every part is there, and its controller has seen its last change. */
export function isSettled(tree: Tree): boolean {
  return branchesOf(tree).every(({ object, gap }) =>
    object
      ? !isUnreconciled(object)
      : !/missing|loading/.test(`${gap?.reason}`),
  );
}

export function isReady({ conditions }: IndexedObject): boolean {
  return findCondition(conditions, 'Ready')?.status === 'True';
}

/** The object that is at fault, since those above it only repeat its error. */
export function faultIn(tree: Tree): Tree | undefined {
  return deepest(tree, ({ verdict }) => verdict.failing);
}

/** A running controller writes some condition within seconds, however slow its cloud is. */
export const SILENCE_MS = 5 * 60_000;

export function isSilent({ role, conditions }: IndexedObject): boolean {
  return role !== 'other' && !conditions.length;
}

/** One word for what a resource and everything under it report. */
export function healthOf(tree: Tree): Health {
  const { verdict, role } = tree.object;
  if (verdict.state === 'paused' || verdict.state === 'deleting')
    return verdict.state;
  const ready = isReady(tree.object);
  if (objectsOf(tree).some(object => object.verdict.failing))
    return ready ? 'degraded' : 'failing';
  if (!ready) return 'provisioning';
  if (objectsOf(tree).some(object => object.verdict.rollingOut))
    return 'updating';
  // A claim reports an edit as done once it has handed it to its XR.
  const composite = role === 'claim' ? tree.children[0]?.object : undefined;
  return isCurrent(tree.object) &&
    (!composite || composite.paused || isCurrent(composite))
    ? 'ready'
    : 'updating';
}

/** When an object's conditions last changed, or else when it was created. */
export function lastReportOf({ conditions, createdAt }: IndexedObject): number {
  const times = conditions.flatMap(
    ({ lastTransitionTime = '' }) => Date.parse(lastTransitionTime) || [],
  );
  return times.length
    ? times.reduce((a, b) => Math.max(a, b))
    : Date.parse(createdAt);
}

/**
 * When the present health began, as far as the objects tell. A condition's time
 * also moves when only its message does, so `HealthHistory` knows better.
 */
export function onsetOf(tree: Tree, health: Health): string {
  const { createdAt, deletion } = tree.object;
  if (deletion) return deletion.since;
  if (health === 'provisioning') return createdAt;
  const reported = lastReportOf((faultIn(tree) ?? tree).object);
  return reported > Date.parse(createdAt)
    ? new Date(reported).toISOString()
    : createdAt;
}
