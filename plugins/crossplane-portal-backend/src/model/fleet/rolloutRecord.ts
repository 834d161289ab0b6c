/*
 * What is stored of a rollout or a hold, and of each of its moves. The database
 * holds these shapes, so fields can only be added.
 */
import {
  refusal,
  type FleetResource,
  type MoveState,
  type Refusal,
  type RevisionInfo,
  type Rollout,
  type SkipReason,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { AbsentCaller } from '../caller';

export type RolloutPlan =
  | { kind: 'rollout'; composition: string; revision: RevisionInfo }
  | { kind: 'hold' };

/** Every loss, or those with these ids. */
export type Accepted = true | string[];

export interface RolloutRecord extends Omit<
  Rollout,
  | 'kind'
  | 'composition'
  | 'revision'
  | 'counts'
  | 'resources'
  | 'warnings'
  | 'allowed'
> {
  cluster: string;
  plan: RolloutPlan;
  accepted: Accepted;
  /** In whose name it moves resources: the admin who last set it going. */
  actor: AbsentCaller;
  rollbackReason?: string;
  /** Counts the times that it was steered. What its job decided before the latest no longer holds. */
  steered: number;
  /** What its job is to do with the moves that failed. */
  withFailed?: 'retry' | 'skip';
  /** Set while its job has yet to tell of a halt, or to withdraw what a cancelled one left waiting. */
  untidy?: boolean;
  gaps: string[];
}

/** One resource's part in a rollout. Once the rollout is stored, only its job writes these. */
export interface Move {
  position: number;
  resource: FleetResource;
  state: MoveState;
  skipped?: SkipReason;
  note?: string;
  wave?: number;
  /** The name of its revision before. */
  from?: string;
  /** Its change has yet to be made. */
  due?: boolean;
  /** Set before its change is sent, so that after a crash it counts as one that may have moved. */
  sent?: boolean;
  /** Whether all this is about its way back. */
  back?: boolean;
  /** The parts that its move added, while that has deleted none and its wave has not passed. */
  added?: string[];
  change?: string;
  pullRequestUrl?: string;
}

/** Its rollback was cancelled before it was on its way back. */
export const missedItsWayBack = ({ back, skipped: reason }: Move) =>
  !!back && reason === 'beyond-waves';

/** Whether a rollback has anything to do for it. */
export const hasMoved = (move: Move) =>
  !!move.sent &&
  move.state !== 'rolled-back' &&
  !(move.back && move.skipped && !missedItsWayBack(move));

export const waitsForPeople = ({ state }: Move) =>
  state === 'awaiting-approval' || state === 'proposed';

export function skipped(move: Move, reason: SkipReason, note: string): Move {
  return { ...move, state: 'skipped', skipped: reason, note, due: undefined };
}

/** The revision that a move is headed for. In a hold, that is whichever the resource has. */
export function targetOf({ plan }: RolloutRecord, move: Move) {
  if (plan.kind === 'hold') return undefined;
  return move.back ? move.from : plan.revision.name;
}

/** What a rollout keeps to itself while it runs or is paused. */
export function claimOf({ cluster, offering, plan, state }: RolloutRecord) {
  if (state !== 'running' && state !== 'paused') return undefined;
  return plan.kind === 'hold'
    ? `${cluster}/hold/${offering}`
    : `${cluster}/${plan.composition}`;
}

export function accepting(
  before: Accepted,
  more: boolean | string[] | undefined,
): Accepted {
  if (before === true || more === true) return true;
  return [...new Set([...before, ...(more || [])])];
}

export type Steering = keyof Rollout['allowed'];

/** Why a rollout cannot be steered so now, if it cannot. */
export function obstacleTo(
  steering: Steering,
  { state, plan, rollingBack }: RolloutRecord,
): Refusal | undefined {
  const from = {
    pause: ['running'],
    resume: ['paused', 'halted'],
    cancel: ['running', 'paused', 'halted'],
    rollback: ['running', 'paused', 'halted', 'done', 'cancelled'],
  }[steering];
  if (steering === 'rollback' && plan.kind === 'hold')
    return refusal('rollback-of-hold');
  if (steering === 'rollback' && rollingBack && state === 'running')
    return refusal('rolling-back-already');
  return from.includes(state)
    ? undefined
    : refusal('rollout-in-wrong-state', {
        kind: plan.kind,
        state: state.replace('-', ' '),
      });
}
