/*
 * The one judgement of a resource, from its tree, its memory and the time.
 * Lists, pages, notifications and the platform view all show its result.
 */
import type { Health } from '@crossplane-portal/plugin-crossplane-portal-common';
import { diagnose } from '../cause/diagnose';
import type { Evidence, Standing } from '../cause/Finding';
import { objectsOf, type Tree } from '../tree';
import { faultIn, healthOf, isReady, isSilent, SILENCE_MS } from './health';
import type { Limits } from './limits';
import {
  CALM_MS,
  isGrowing,
  isRollingOut,
  isUnchanged,
  remember,
  type HealthMemory,
  type Look,
  type Trouble,
} from './memory';

export interface Circumstances
  extends Look, Pick<Evidence, 'blockers' | 'valueWasRequested'> {
  limits: Limits;
  /** For how long failures must keep coming to count as one. */
  settleMs: number;
}

export interface Judgement {
  health: Health;
  /** Set while someone must act on a failure or on a deletion. */
  trouble?: Trouble;
  /** With this, `diagnose` words the same cause for a caller. */
  evidence: Evidence;
  memory: HealthMemory;
  /** When the judgement may change although no object does. */
  reviewAt?: number;
}

const RELAPSES_TO_COUNT = 4;
const SHORTEST_HOLD_MS = 10_000;
const MINUTE_MS = 60_000;

/** Tells whether a time has come, and notes the earliest that it was asked about and that has not. */
class Deadlines {
  next?: number;

  constructor(private readonly now: number) {}

  passed(time: number): boolean {
    if (time > this.now) this.next = Math.min(time, this.next ?? time);
    return time <= this.now;
  }
}

/** Whether it has failed so often that a moment of calm proves nothing. */
function keepsFailing(
  { relapses }: HealthMemory,
  settleMs: number,
  deadlines: Deadlines,
): boolean {
  if (!relapses) return false;
  const { first, last, count, gap, clearedAt } = relapses;
  if (count < RELAPSES_TO_COUNT || last - first < settleMs) return false;
  const hold = Math.min(Math.max(2 * gap, SHORTEST_HOLD_MS), CALM_MS);
  return clearedAt === undefined || !deadlines.passed(clearedAt + hold);
}

/** What time makes of a tree in which nothing reports an error. */
function standingOf(
  tree: Tree,
  memory: HealthMemory,
  { limits, settleMs }: Circumstances,
  deadlines: Deadlines,
): Standing | undefined {
  const { unreadySince, wait, edit } = memory;
  const brokenSince =
    isGrowing(tree, memory) || isRollingOut(tree)
      ? undefined
      : (unreadySince ?? (isUnchanged(tree, memory) ? wait?.since : undefined));
  const silent = (createdAt: string) =>
    deadlines.passed(Date.parse(createdAt) + SILENCE_MS);

  if (brokenSince !== undefined && deadlines.passed(brokenSince + limits.grace))
    return 'no-longer-ready';
  if (
    wait &&
    objectsOf(tree).some(object => isSilent(object) && silent(object.createdAt))
  )
    return 'silent';
  if (wait && deadlines.passed(wait.since + limits.wait)) return 'overdue';
  if (keepsFailing(memory, settleMs, deadlines)) return 'keeps-failing';
  if (brokenSince !== undefined && !isReady(tree.object)) return 'in-grace';
  if (edit && !deadlines.passed(edit.at + limits.grace)) return 'unconfirmed';
  return undefined;
}

function isFailure(standing: Standing | undefined): boolean {
  return !!standing && standing !== 'in-grace' && standing !== 'unconfirmed';
}

function healthWith(
  tree: Tree,
  { wasReady }: HealthMemory,
  standing: Standing | undefined,
): Health {
  const reported = healthOf(tree);
  if (reported === 'paused' || reported === 'deleting') return reported;
  if (isFailure(standing)) return isReady(tree.object) ? 'degraded' : 'failing';
  if (reported === 'provisioning' && wasReady) return 'updating';
  return reported === 'ready' && standing ? 'updating' : reported;
}

function troubleOf(
  tree: Tree,
  evidence: Evidence,
  { trouble: before }: HealthMemory,
): Trouble | undefined {
  const { now, standing } = evidence;
  // Between two failures, the cause is still that of the last.
  if (standing === 'keeps-failing' && before) return before;
  const diagnosis = diagnose(tree, evidence);
  if (!diagnosis || diagnosis.cause.actor === 'nobody') return undefined;
  const { title, key, cause } = diagnosis;
  return {
    code: cause.code,
    title,
    actor: cause.actor,
    key,
    since: before?.since ?? now,
    causeSince: before?.key === key ? before.causeSince : now,
  };
}

export function judge(
  tree: Tree,
  before: HealthMemory,
  circumstances: Circumstances,
): Judgement {
  const { now, limits, blockers, valueWasRequested } = circumstances;
  const { deletion } = tree.object;
  const memory = remember(tree, before, circumstances);
  const deadlines = new Deadlines(now);
  const plain = !deletion && !faultIn(tree);
  const standing = plain
    ? standingOf(tree, memory, circumstances, deadlines)
    : undefined;
  const evidence = {
    now,
    limits,
    blockers,
    valueWasRequested,
    standing,
    lastTrouble: before.trouble,
  };
  const trouble =
    plain && !isFailure(standing)
      ? undefined
      : troubleOf(tree, evidence, memory);

  if (deletion) {
    const since = Date.parse(deletion.since);
    deadlines.passed(since + limits.wait);
    // The rules for a deletion lose their patience after whole minutes.
    if (!trouble)
      deadlines.passed(
        now + MINUTE_MS - (Math.max(now - since, 0) % MINUTE_MS),
      );
  }
  return {
    health: healthWith(tree, memory, standing),
    trouble,
    evidence,
    memory: { ...memory, trouble },
    reviewAt: deadlines.next,
  };
}
