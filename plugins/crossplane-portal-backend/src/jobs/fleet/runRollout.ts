/*
 * The job of one rollout or hold. It reads the record before each step, so that
 * a pause stops it after the change that is under way.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { toError } from '@backstage/errors';
import { namespacedName } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import {
  cutOff,
  leftOut,
  madeDue,
  nextOf,
  passed,
  putBack,
  resumed,
  underWay,
} from '../../model/fleet/progress';
import {
  waitsForPeople,
  type RolloutRecord,
} from '../../model/fleet/rolloutRecord';
import { counted, revisionWords, someOf } from '../../model/fleet/wording';
import type { RolloutStore } from '../../store/fleet/RolloutStore';
import type { FleetNotices } from './FleetNotices';
import { Ledger } from './Ledger';
import { WaveJudge } from './WaveJudge';
import { WaveSender, type SenderServices } from './WaveSender';

const TICK_MS = 500;
const MAX_NAMED = 5;
const TOO_LATE =
  'It was too late to withdraw its change. Its history says what became of that.';

export interface RolloutServices extends SenderServices {
  rollouts: RolloutStore;
  notices: FleetNotices;
}

type Update = Partial<RolloutRecord>;

const halted = (cause: string): Update => ({
  state: 'halted',
  cause,
  untidy: true,
});

const failedIn = ({ moves }: Ledger, record: RolloutRecord) =>
  underWay(moves, record).filter(({ state }) => state === 'failed');

function haltFor(ledger: Ledger, record: RolloutRecord): Update {
  const { plan, rollingBack, wave } = record;
  const count = counted(failedIn(ledger, record).length, 'resource');
  if (rollingBack) return halted(`${count} could not be restored.`);
  return halted(
    plan.kind === 'hold'
      ? `${count} could not be pinned.`
      : `${count} failed in wave ${wave}.`,
  );
}

/** A rollout from when it was last steered. All that it has timed or gathered ends with it. */
class Stint {
  readonly #sender: WaveSender;
  readonly #judge: WaveJudge;
  #reviewedAt = 0;

  constructor(
    private readonly services: RolloutServices,
    cluster: Cluster,
    private readonly ledger: Ledger,
    private readonly began: RolloutRecord,
  ) {
    this.#sender = new WaveSender(services, cluster, ledger);
    this.#judge = new WaveJudge(services.mover, cluster, ledger, began);
  }

  get steered(): number {
    return this.began.steered;
  }

  /** Takes one step, and says what is to be recorded of it. `rests` if there is only waiting left. */
  async step(record: RolloutRecord): Promise<Update & { rests?: boolean }> {
    const { ledger } = this;
    const accessOf = () => this.services.mover.accessOf(record);
    if (record.withFailed) {
      await ledger.put(...resumed(ledger.moves, record));
      return { withFailed: undefined };
    }
    // A wave stops at its first failure. A hold and a rollback do what they can first.
    const stopsAtOnce = record.plan.kind === 'rollout' && !record.rollingBack;
    const mustStop = () => stopsAtOnce && failedIn(ledger, record).length > 0;

    let turning = false;
    const isTimeToLook = Date.now() > this.#reviewedAt + TICK_MS;
    if (isTimeToLook) {
      turning = await this.#turnAround(record);
      await this.#judge.review(record, accessOf);
      this.#reviewedAt = Date.now();
    }
    if (mustStop()) return haltFor(ledger, record);
    if (await this.#sender.sendNext(record, accessOf))
      return { step: { type: 'moving' } };

    const step = await this.#judge.review(record, accessOf);
    if (mustStop()) return haltFor(ledger, record);
    turning ||= await this.#turnAround(record);
    const unsent = underWay(ledger.moves, record).some(({ due }) => due);
    if (unsent || turning || nextOf(ledger.moves, record))
      return { step: { type: 'moving' }, rests: true };
    if (step) return { step, rests: true };
    if (failedIn(ledger, record).length) return haltFor(ledger, record);
    return this.#pass(record);
  }

  /** In a rollback, sets each move that was sent on its way back. True while a change that cannot be withdrawn has yet to arrive. */
  async #turnAround(record: RolloutRecord): Promise<boolean> {
    const { ledger, services } = this;
    if (!record.rollingBack) return false;
    await ledger.put(
      ...leftOut(ledger.moves, 'The rollout was rolled back before its turn.'),
    );
    const outward = ledger.moves.filter(({ sent, back }) => sent && !back);
    if (!outward.length) return false;
    const access = await services.mover.accessOf(record);
    let waits = false;
    for (const move of outward) {
      const isClear = await services.mover.withdraw(access, record, move);
      waits ||= !isClear;
      await ledger.put(
        isClear
          ? { ...madeDue(move), back: true }
          : {
              ...move,
              note: 'Its move can no longer be withdrawn, so it is rolled back once that has reached the cluster.',
            },
      );
    }
    return waits;
  }

  async #pass(record: RolloutRecord): Promise<Update> {
    const { ledger } = this;
    const { rollingBack, wave, waves } = record;
    if (rollingBack) return { state: 'rolled-back' };
    await ledger.put(...underWay(ledger.moves, record).map(passed));
    if (wave < waves.length)
      return { wave: wave + 1, step: { type: 'moving' } };
    await ledger.put(
      ...leftOut(ledger.moves, 'The last wave did not reach it.'),
    );
    return { state: 'done' };
  }
}

async function tellOfHalt(
  { notices }: RolloutServices,
  ledger: Ledger,
  record: RolloutRecord,
): Promise<void> {
  const { id, plan, offering, cluster, cause, actor, rollingBack } = record;
  const subject =
    plan.kind === 'hold'
      ? `hold of ${offering}`
      : `${rollingBack ? 'rollback' : 'rollout'} of ${revisionWords(plan.revision)} of ${plan.composition}`;
  const names = failedIn(ledger, record).map(({ resource }) =>
    namespacedName(resource),
  );
  await notices.send({
    id: `rollout:${id}`,
    title: `The ${subject} has halted`,
    description: `${cause} See ${someOf(names, MAX_NAMED) || 'its page'} on the cluster ${cluster}.`,
    link: links => links.rollout(record, id),
    also: [actor.ref],
  });
}

async function withdrawAll(
  { mover }: RolloutServices,
  ledger: Ledger,
  record: RolloutRecord,
): Promise<void> {
  const note = `The ${record.rollingBack ? 'rollback' : record.plan.kind} was cancelled before its turn.`;
  await ledger.put(...leftOut(ledger.moves, note));
  for (const move of ledger.moves.filter(waitsForPeople)) {
    const access = await mover.accessOf(record);
    if (!(await mover.withdraw(access, record, move))) {
      await ledger.put({ ...move, note: TOO_LATE });
      continue;
    }
    const { move: now } = await mover.follow(move);
    await ledger.put(
      now.state === 'moving'
        ? now
        : { ...move, state: 'skipped', skipped: 'beyond-waves', note },
    );
  }
  await ledger.put(...cutOff(ledger.moves, record));
}

/** Returns when the rollout no longer runs. After a throw it is taken up again from what is stored. */
export async function runRollout(
  services: RolloutServices,
  cluster: Cluster,
  id: string,
  stopped: AbortSignal,
): Promise<void> {
  const { rollouts } = services;
  const ledger = await Ledger.open(rollouts, id, stopped);
  // An admin who has steered it meanwhile has the last word.
  const store = (read: RolloutRecord, update: Update) =>
    rollouts.update(id, now =>
      now.steered === read.steered &&
      !isDeepStrictEqual(now, { ...now, ...update })
        ? update
        : undefined,
    );

  let stint: Stint | undefined;
  let record = await rollouts.get(id);
  for (; record?.state === 'running'; record = await rollouts.get(id)) {
    stopped.throwIfAborted();
    if (stint?.steered !== record.steered)
      stint = new Stint(services, cluster, ledger, record);
    const { rests, ...update } = await stint.step(record).catch(thrown => {
      const { name, message } = toError(thrown);
      if (name !== 'NotAllowedError') throw thrown;
      return { ...halted(message), rests: false };
    });
    await store(record, update);
    if (rests) await sleep(TICK_MS, undefined, { signal: stopped });
  }

  await ledger.put(...putBack(ledger.moves));
  if (!record?.untidy) return;
  if (record.state === 'halted') await tellOfHalt(services, ledger, record);
  else await withdrawAll(services, ledger, record);
  await store(record, { untidy: false });
}
