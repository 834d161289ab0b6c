import type { LoggerService } from '@backstage/backend-plugin-api';
import { CustomErrorBase } from '@backstage/errors';
import type { Preview } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { GitServices } from '../../changes/delivery/git/Proposer';
import {
  openShared,
  targetKeyOf,
  type Joining,
} from '../../changes/delivery/git/shared';
import { describeWave } from '../../changes/fleet/describeWave';
import type { Mover } from '../../changes/fleet/Mover';
import type { Cluster } from '../../index/Cluster';
import { publicError } from '../../kube/publicError';
import { nextOf, objectedTo, underWay } from '../../model/fleet/progress';
import type { Move, RolloutRecord } from '../../model/fleet/rolloutRecord';
import { routeUnder } from '../../model/route';
import type { Ledger } from './Ledger';

const REST_MS = 5000;

export interface SenderServices {
  mover: Mover;
  git: GitServices;
  logger: LoggerService;
}

/** Makes the changes of a wave, one at a time. Those that go by Git are gathered, and go in one pull request at the end. */
export class WaveSender {
  /** These two are by a move's position. */
  readonly #gathered = new Map<
    number,
    { joining: Joining; preview?: Preview }
  >();
  readonly #troubles = new Map<number, { since: number; retryAt: number }>();

  constructor(
    private readonly services: SenderServices,
    private readonly cluster: Cluster,
    private readonly ledger: Ledger,
  ) {}

  /** False if there is nothing to send just now. */
  async sendNext(
    record: RolloutRecord,
    accessOf: () => Promise<Access>,
  ): Promise<boolean> {
    const { ledger } = this;
    const due = underWay(ledger.moves, record).filter(move => move.due);
    const isResting = ({ position }: Move) =>
      Date.now() < (this.#troubles.get(position)?.retryAt ?? 0);
    const waiting = due.filter(move => !this.#gathered.has(move.position));
    const move =
      waiting.find(one => !isResting(one)) ??
      (waiting.length ? undefined : nextOf(ledger.moves, record));
    if (move) {
      const access = await accessOf();
      await this.#trying(record, [move], () =>
        this.#send(access, record, move),
      );
      return true;
    }
    if (!due.length || waiting.length || due.some(isResting)) return false;
    const access = await accessOf();
    await this.#trying(record, due, () => this.#propose(access, record, due));
    return true;
  }

  async #send(access: Access, record: RolloutRecord, move: Move) {
    const { ledger, services } = this;
    const { trees, config } = this.cluster;
    const { agent } = trees.at(move.resource)?.object ?? {};
    const route = routeUnder(agent, config.delivery, move.resource);
    if (route.type === 'git' && !move.pullRequestUrl) {
      await ledger.put(move);
      const examined = await services.mover.examine(access, record, move);
      if (examined.type === 'ended') await ledger.put(examined.move);
      if (examined.type === 'joins')
        this.#gathered.set(move.position, examined);
      if (examined.type !== 'alone') return;
    }
    await ledger.put({ ...move, sent: true });
    await ledger.put(await services.mover.send(access, record, move));
  }

  /** It does not stop for a pause, which would leave changes in a pull request and out of the history. */
  async #propose(access: Access, record: RolloutRecord, moves: Move[]) {
    const { ledger, services } = this;
    const members = moves.flatMap(move => {
      const gathered = this.#gathered.get(move.position);
      return gathered ? [{ ...gathered, move: { ...move, sent: true } }] : [];
    });
    // After a failure they are examined anew.
    this.#gathered.clear();
    const page = services.git.links.rollout(record, record.id);
    for (const key of new Set(members.map(one => targetKeyOf(one.joining)))) {
      const own = members.filter(one => targetKeyOf(one.joining) === key);
      await ledger.put(...own.map(({ move }) => move));
      const urls = await openShared(
        services.git,
        own.map(({ joining }) => joining),
        included =>
          describeWave(
            record,
            own.filter(({ joining }) => included.includes(joining)),
            page,
          ),
      );
      const proposed = own.map(({ move, joining }) => ({
        ...move,
        pullRequestUrl: urls.get(joining),
      }));
      await ledger.put(...proposed);
      for (const move of proposed)
        await ledger.put(await services.mover.send(access, record, move));
    }
  }

  /** Only a refusal's words are fit for readers. */
  #wordsFor(thrown: unknown): string {
    const error = publicError(thrown);
    if (error instanceof CustomErrorBase) return error.message;
    this.ledger.stopped.throwIfAborted();
    this.services.logger.error('A move of a rollout failed', error);
    return "The portal failed to make its change. The backend's log says why.";
  }

  /** What may pass is tried again until the rollout's timeout, and then fails the moves. */
  async #trying(
    { timeoutSeconds }: RolloutRecord,
    moves: Move[],
    work: () => Promise<void>,
  ): Promise<void> {
    const { ledger } = this;
    try {
      await work();
    } catch (error) {
      const note = this.#wordsFor(error);
      const now = Date.now();
      for (const { position } of moves) {
        const move = ledger.moves[position];
        if (!move.due) continue;
        const { since = now } = this.#troubles.get(position) ?? {};
        this.#troubles.set(position, { since, retryAt: now + REST_MS });
        await ledger.put(
          now < since + timeoutSeconds * 1000
            ? { ...move, note }
            : objectedTo(move, { type: 'fail', note }),
        );
      }
      // One that the ledger could not even take is not due there.
      if (
        moves.every(
          ({ position }) => ledger.moves[position].state === 'pending',
        )
      )
        throw error;
    }
  }
}
