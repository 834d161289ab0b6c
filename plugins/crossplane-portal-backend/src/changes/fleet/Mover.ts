import { NotAllowedError } from '@backstage/errors';
import {
  OPEN_STATES,
  refusal,
  resourceAddress,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Callers } from '../../access/Callers';
import type { PortalIndex } from '../../index/PortalIndex';
import { publicError } from '../../kube/publicError';
import { BusyError, coded, ProtectedError } from '../../model/errors';
import { partsWith } from '../../model/fleet/effect';
import {
  GONE,
  PROTECTED,
  skip,
  type Objection,
} from '../../model/fleet/eligibility';
import { objectedTo, passed } from '../../model/fleet/progress';
import type { Move, RolloutRecord } from '../../model/fleet/rolloutRecord';
import { revisionWords } from '../../model/fleet/wording';
import { composedIn } from '../../model/tree';
import { explain } from '../../queries/explain';
import { readResource } from '../../queries/readResource';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import type { HealthHistory } from '../../store/HealthHistory';
import type { Decisions } from '../approval/Decisions';
import type { ChangePipeline } from '../ChangePipeline';
import type { Joining } from '../delivery/git/shared';
import { moveIntent, Objected } from './moveIntent';

export interface MoverServices {
  index: PortalIndex;
  pipeline: Pick<ChangePipeline, 'run'>;
  callers: Pick<Callers, 'accessOfAbsent'>;
  activity: Pick<ActivityStore, 'getChange' | 'latestChanges'>;
  decisions: Pick<Decisions, 'withdraw'>;
  history: Pick<HealthHistory, 'sinceOf'>;
}

const REFUSALS = [
  'RefusedError',
  'NotAllowedError',
  'ConflictError',
  'InputError',
];

/** Starts the reason of each of a rollout's changes, by which they are found again after a crash. */
const markOf = ({ id, plan }: RolloutRecord, back = false) =>
  `${back ? 'Rollback of rollout' : { hold: 'Hold', rollout: 'Rollout' }[plan.kind]} ${id}`;

export function reasonFor(record: RolloutRecord): string {
  const { plan, rollingBack, wave } = record;
  const where =
    plan.kind === 'rollout' && !rollingBack
      ? ` to ${revisionWords(plan.revision)}, wave ${wave}`
      : '';
  const given = rollingBack ? record.rollbackReason : record.reason;
  return `${markOf(record, rollingBack)}${where}${given ? `: ${given}` : ''}`;
}

/** Throws the error, fit for people to read, where trying again may help. */
function objectionIn(thrown: unknown): Objection {
  if (thrown instanceof Objected) return thrown.objection;
  if (thrown instanceof ProtectedError) return PROTECTED;
  const error = publicError(thrown);
  if (error.name === 'NotFoundError') return GONE;
  if (!REFUSALS.includes(error.name) || error instanceof BusyError) throw error;
  return skip('cannot-change', error.message);
}

function addedBy(move: Move, preview: Preview | undefined) {
  if (move.back || !preview) return move.added;
  return preview.destructive ? undefined : partsWith('create', preview);
}

/** Makes a rollout's changes through the pipeline, in the name of its admin, and follows them in the history. */
export class Mover {
  constructor(private readonly services: MoverServices) {}

  /** Throws a `NotAllowedError` once they are an admin no more. */
  async accessOf({ actor, cluster, offering }: RolloutRecord): Promise<Access> {
    const access = await this.services.callers.accessOfAbsent(actor);
    if (!access.can('rollout', { cluster, offering }))
      throw coded(
        NotAllowedError,
        refusal('rollout-no-longer-allowed', { user: actor.ref }),
      );
    return access;
  }

  /** The move as its change leaves it. `move.sent` says whether an earlier attempt may have made that. */
  async send(access: Access, record: RolloutRecord, move: Move): Promise<Move> {
    const { pipeline, index } = this.services;
    const outcome = await pipeline
      .run(access, moveIntent(record, move), { reason: reasonFor(record) })
      .catch(objectionIn);
    if (outcome.type === 'skip' || outcome.type === 'fail')
      return objectedTo(move, outcome);
    const change = outcome.change ?? (await this.#changesOf(record, move))[0];
    const sent = {
      ...move,
      due: undefined,
      sent: true,
      note: undefined,
      change: change?.id ?? move.change,
      added: addedBy(move, outcome.preview),
    };
    if (outcome.type === 'held') return { ...sent, state: 'awaiting-approval' };
    if (outcome.type === 'proposed')
      return {
        ...sent,
        state: 'proposed',
        pullRequestUrl: outcome.pullRequest.url,
      };
    // One that never left its revision, and follows the latest, has no pin to wait for.
    const tree = index.cluster(record.cluster).trees.at(move.resource);
    const { pinned } = (tree && composedIn(tree))?.object.composition ?? {};
    return move.back && !change && pinned === false ? passed(sent) : sent;
  }

  /** A dry run, for a move that goes by Git. One that needs approval, or no change, joins no pull request and is sent alone. */
  async examine(
    access: Access,
    record: RolloutRecord,
    move: Move,
  ): Promise<
    | { type: 'ended'; move: Move }
    | { type: 'alone' }
    | { type: 'joins'; joining: Joining; preview?: Preview }
  > {
    const outcome = await this.services.pipeline
      .run(access, moveIntent(record, move), { dryRun: true })
      .catch(objectionIn);
    if (outcome.type !== 'dry-run')
      return { type: 'ended', move: objectedTo(move, outcome) };
    const { delivery, policies = [], preview } = outcome;
    const joining = delivery.type === 'pull-request' && delivery.joining;
    return joining && !policies.some(({ effect }) => effect === 'approve')
      ? { type: 'joins', joining, preview }
      : { type: 'alone' };
  }

  /** For a move that waits for people. `merged` says that only the cluster has yet to act. */
  async follow(move: Move): Promise<{ move: Move; merged?: boolean }> {
    const change = await this.services.activity.getChange(move.change ?? '');
    const { state, pullRequest, note } = change ?? {};
    if (state === 'applied')
      return { move: { ...move, state: 'moving', note: undefined } };
    if (!state || !OPEN_STATES.includes(state)) {
      const why = `Its change is ${state ?? 'no longer recorded'}. ${note ?? ''}`;
      return { move: objectedTo(move, { type: 'fail', note: why.trim() }) };
    }
    if (!pullRequest) return { move: { ...move, note } };
    const { url, problem, syncError } = pullRequest;
    return {
      move: {
        ...move,
        state: 'proposed',
        pullRequestUrl: url,
        note: problem ?? syncError,
      },
      merged: pullRequest.state === 'merged',
    };
  }

  /** Takes back whatever of a move's changes still waits. False while one that cannot be taken back is on its way. */
  async withdraw(
    access: Access,
    record: RolloutRecord,
    move: Move,
  ): Promise<boolean> {
    const open = (await this.#changesOf(record, move)).filter(({ state }) =>
      OPEN_STATES.includes(state),
    );
    for (const { id, state, pullRequest } of open) {
      if (state === 'applying' || pullRequest?.state === 'merged') return false;
      try {
        await this.services.decisions.withdraw(access, id, {
          comment: `Its ${record.plan.kind} was stopped.`,
        });
      } catch (error) {
        // It has just been approved or merged.
        if (publicError(error).name === 'ConflictError') return false;
        throw error;
      }
    }
    return true;
  }

  /** Why a resource is not well, as its page says. */
  async causeOf(access: Access, move: Move): Promise<string | undefined> {
    const { index, history } = this.services;
    const { cluster, resource } = await readResource(
      index,
      access,
      'read',
      move.resource,
    );
    return (await explain(cluster, history, resource)).cause?.message;
  }

  /** Newest first. */
  async #changesOf(record: RolloutRecord, move: Move) {
    const changes = await this.services.activity.latestChanges(
      resourceAddress.parse(move.resource),
    );
    const mark = markOf(record, move.back);
    return changes.filter(
      ({ action, reason }) => action === 'revision' && reason?.startsWith(mark),
    );
  }
}
