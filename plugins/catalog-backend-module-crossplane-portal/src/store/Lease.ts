import { randomUUID } from 'node:crypto';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { sleep } from '../sleep';
import { LEASES, type Database } from './database';

interface LeaseRow {
  cluster: string;
  /** Empty once released. */
  holder: string;
  /** A new value for each renewal. */
  beat: string;
}

interface LeaseOptions {
  db: Database;
  cluster: string;
  logger: LoggerService;
  beatMs?: number;
}

const MISSED_BEATS = 5;

/**
 * Elects one replica for a cluster. A rival takes over once it has watched the
 * row stand still, so the replicas' clocks need not agree. The scheduler cannot
 * do this: it frees a dead worker's task only when the task times out.
 */
export class Lease {
  readonly #holder = randomUUID();
  readonly #beatMs: number;
  #seen?: { beat: string; at: number };
  #term?: AbortController;

  constructor(private readonly options: LeaseOptions) {
    this.#beatMs = options.beatMs ?? 2000;
  }

  /** Runs `work` each time that the lease is won, and aborts it when the lease is lost. Never rejects. */
  async whileHeld(
    stopped: AbortSignal,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const report = (error: unknown) =>
      this.options.logger.error(
        `Cannot write the entities of the cluster ${this.options.cluster}`,
        toError(error),
      );
    let working: Promise<void> | undefined;
    const beginTerm = () => {
      const term = new AbortController();
      this.#term = term;
      return work(term.signal)
        .catch(report)
        .finally(() => {
          term.abort();
          working = undefined;
        });
    };
    while (!stopped.aborted) {
      try {
        const held = (await this.renew()) || (await this.#take());
        if (held) working ??= beginTerm();
      } catch (error) {
        report(error);
      }
      await sleep(this.#beatMs, stopped);
    }
    this.#term?.abort();
    await working;
    await this.#update({ holder: this.#holder }, '').catch(report);
  }

  /** Whether this replica still holds it. If not, its work is aborted. */
  async renew(): Promise<boolean> {
    const held = await this.#update({ holder: this.#holder }, this.#holder);
    if (!held) this.#term?.abort();
    return held;
  }

  async #take(): Promise<boolean> {
    const { db, cluster } = this.options;
    const row = await db<LeaseRow>(LEASES).where({ cluster }).first();
    if (!row) {
      await db<LeaseRow>(LEASES)
        .insert({ cluster, holder: this.#holder, beat: randomUUID() })
        .onConflict('cluster')
        .ignore();
      return this.renew();
    }
    const now = performance.now();
    if (this.#seen?.beat !== row.beat) this.#seen = { beat: row.beat, at: now };
    const free =
      !row.holder || now - this.#seen.at >= MISSED_BEATS * this.#beatMs;
    return free && this.#update({ beat: row.beat }, this.#holder);
  }

  async #update(where: Partial<LeaseRow>, holder: string): Promise<boolean> {
    const { db, cluster } = this.options;
    const count = await db<LeaseRow>(LEASES)
      .where({ cluster, ...where })
      .update({ holder, beat: randomUUID() });
    return count > 0;
  }
}
