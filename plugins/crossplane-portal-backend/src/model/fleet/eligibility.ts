/*
 * Whether a resource may be moved. It is asked of the index when a rollout
 * begins, and of a fresh read and its preview when the resource's turn comes.
 */
import type {
  Preview,
  ResourceSummary,
  SkipReason,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { lossOf, partsWith } from './effect';
import type { Accepted, Move } from './rolloutRecord';
import { someOf } from './wording';

/** A move that is skipped lets its rollout go on. One that fails halts it. */
export type Objection =
  | { type: 'skip'; reason: SkipReason; note: string }
  | { type: 'fail'; note: string };

export interface Position {
  summary: Pick<ResourceSummary, 'health' | 'ready' | 'readOnly' | 'parent'>;
  isClaim: boolean;
  revision?: string;
  pinned: boolean;
}

const MAX_NAMED = 8;

export const skip = (reason: SkipReason, note: string) =>
  ({ type: 'skip', reason, note }) as const;

export const GONE = skip('gone', 'It has been deleted.');
export const CHANGED = skip(
  'changed',
  'Someone else gave it another revision meanwhile.',
);
export const PROTECTED = skip(
  'protected',
  'It would lose parts, or may, and deletion protection is on.',
);

function unchangeable({ summary, revision }: Position) {
  if (summary.health === 'deleting') return GONE;
  if (summary.parent)
    return skip(
      'cannot-change',
      `It is part of ${summary.parent.name}, whose Composition decides which revision it gets.`,
    );
  if (summary.readOnly)
    return skip(
      'cannot-change',
      'It is read-only here, since something else manages it and would undo a change.',
    );
  return revision
    ? undefined
    : skip('cannot-change', 'It has no revision yet.');
}

export function objectionToHold(position: Position) {
  return position.pinned
    ? skip('already-there', 'It was pinned already.')
    : unchangeable(position);
}

export function objectionToMove(position: Position, to: string) {
  const { summary, revision, isClaim, pinned } = position;
  if (revision === to)
    return skip('already-there', 'It was on this revision already.');
  const objection = unchangeable(position);
  if (objection) return objection;
  if (summary.health === 'paused') return skip('paused', 'It was paused.');
  if (summary.ready !== 'True' || /failing|degraded/.test(summary.health))
    return skip('unhealthy', 'It was not healthy before its move.');
  return isClaim && !pinned
    ? skip(
        'cannot-change',
        'It is a claim that follows the latest revision, so Crossplane would undo its move. Hold it first.',
      )
    : undefined;
}

/** A rollback takes back only the pin that its rollout made. */
export const wasMovedSince = (
  { revision, pinned }: Pick<Position, 'revision' | 'pinned'>,
  { from, to }: { from?: string; to: string },
) => revision !== from && (revision !== to || !pinned);

export function objectionToPreview(
  preview: Preview,
  accepted: Accepted,
  { back, added = [] }: Pick<Move, 'back' | 'added'>,
): Objection | undefined {
  const { state, fatal, reason } = preview;
  if (fatal)
    return {
      type: 'fail',
      note: `It was left as it was, since a function refuses to compose it: ${fatal}`,
    };
  const loss = lossOf(preview);
  if (!loss || accepted === true || accepted.includes(loss)) return undefined;
  if (state === 'unavailable')
    return {
      type: 'fail',
      note: `It was left as it was, since it could not be previewed. ${reason}`,
    };
  const deleted = partsWith('delete', preview);
  // Taking back what a failed wave has just added is what a rollback is asked for.
  if (back && state === 'complete' && deleted.every(one => added.includes(one)))
    return undefined;
  return skip(
    'destructive',
    deleted.length
      ? `It would lose ${someOf(deleted, MAX_NAMED)}, and that was not accepted.`
      : `It may lose parts, and that was not accepted. ${reason}`,
  );
}
