/*
 * How a rollout's moves go from one state to the next. Each function gives the
 * moves that it alters.
 */
import type { Objection } from './eligibility';
import {
  missedItsWayBack,
  skipped,
  type Move,
  type RolloutRecord,
} from './rolloutRecord';

type Stage = Pick<RolloutRecord, 'rollingBack' | 'wave' | 'waves'>;

const failed = (move: Move, note: string): Move => ({
  ...move,
  state: 'failed',
  due: undefined,
  note,
});

/** A rollback leaves no resource behind quietly, unless that has gone or someone else has moved it. */
export function objectedTo(move: Move, objection: Objection): Move {
  const { note } = objection;
  if (objection.type === 'fail') return failed(move, note);
  const { reason } = objection;
  return move.back && reason !== 'gone' && reason !== 'changed'
    ? failed(move, note)
    : skipped(move, reason, note);
}

/** A move whose change is to be made, or made again. */
export const madeDue = (move: Move): Move => ({
  ...move,
  state: 'moving',
  due: true,
  skipped: undefined,
  note: undefined,
  pullRequestUrl: undefined,
});

/** The moves of the present wave, or of the rollback, that have not ended well. */
export function underWay(moves: Move[], { rollingBack }: Stage): Move[] {
  return moves.filter(
    ({ state, back = false }) =>
      back === rollingBack &&
      ['moving', 'awaiting-approval', 'proposed', 'failed'].includes(state),
  );
}

/** The next resource of the present wave. One that is skipped leaves its place to another, so no wave passes untried. */
export function nextOf(moves: Move[], stage: Stage): Move | undefined {
  const { rollingBack, wave, waves } = stage;
  const taken = moves.filter(({ state }) => !/pending|skipped/.test(state));
  const next = moves.find(({ state }) => state === 'pending');
  return !rollingBack && next && taken.length < (waves[wave - 1] ?? 0)
    ? { ...madeDue(next), wave }
    : undefined;
}

export function resumed(moves: Move[], record: RolloutRecord): Move[] {
  const { withFailed, rollingBack } = record;
  if (!withFailed) return [];
  const halting = underWay(moves, record).filter(
    ({ state }) => state === 'failed',
  );
  // More may have been accepted.
  const unaccepted = moves.filter(
    move => move.skipped === 'destructive' && !rollingBack,
  );
  return [
    ...halting.map(move =>
      withFailed === 'skip'
        ? skipped(move, 'given-up', move.note ?? '')
        : madeDue(move),
    ),
    ...moves.filter(missedItsWayBack).map(madeDue),
    ...unaccepted.map((move): Move => ({
      ...move,
      state: 'pending',
      skipped: undefined,
      note: undefined,
    })),
  ];
}

/** Those that were gathered for a pull request when their rollout stopped. */
export function putBack(moves: Move[]): Move[] {
  return moves
    .filter(({ state, sent }) => state === 'moving' && !sent)
    .map(move => ({
      ...move,
      state: 'pending',
      due: undefined,
      wave: undefined,
    }));
}

/** Those that nothing was sent for, once it is clear that nothing will be. */
export function leftOut(moves: Move[], note: string): Move[] {
  return moves
    .filter(({ state, sent }) => !sent && /pending|moving/.test(state))
    .map(move => skipped(move, 'beyond-waves', note));
}

/** Those that were under way when their rollout was cancelled. Nothing follows them any more, so none stays `moving`. */
export function cutOff(moves: Move[], { plan }: RolloutRecord): Move[] {
  return moves
    .filter(({ state, sent }) => sent && state === 'moving')
    .map(move => {
      const cancelled = `The ${move.back ? 'rollback' : plan.kind} was cancelled before`;
      return move.due
        ? skipped(
            move,
            'beyond-waves',
            `${cancelled} its change was known to be made.`,
          )
        : {
            ...move,
            state: move.back ? 'rolled-back' : 'moved',
            note: `Its change was made. ${cancelled} it had judged the result.`,
          };
    });
}

export const passed = (move: Move): Move => ({
  ...move,
  state: move.back ? 'rolled-back' : 'moved',
  due: undefined,
  note: undefined,
  added: undefined,
});
