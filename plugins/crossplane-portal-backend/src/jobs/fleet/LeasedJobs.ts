import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { JobLeases } from '../../store/fleet/JobLeases';

const REST_MS = 5000;

/** The jobs that this replica runs. One that throws is let go after a rest, for any replica to take up again. */
export class LeasedJobs {
  readonly #running = new Map<string, Promise<void>>();
  readonly #stopped = new AbortController();

  constructor(
    private readonly leases: JobLeases,
    private readonly logger: LoggerService,
  ) {}

  /** Starts it unless this or another replica runs it already. */
  offer(
    kind: 'impact' | 'rollout',
    id: string,
    run: (stopped: AbortSignal) => Promise<void>,
  ): void {
    const { signal } = this.#stopped;
    if (this.#running.has(id) || signal.aborted) return;
    const running = this.leases
      .runIfFree(id, lost => run(AbortSignal.any([lost, signal])))
      .catch(async error => {
        if (signal.aborted) return;
        this.logger.warn(
          `The ${kind} ${id} will be taken up again. ${toError(error).message}`,
        );
        await sleep(REST_MS, undefined, { signal }).catch(() => {});
      })
      .finally(() => this.#running.delete(id));
    this.#running.set(id, running);
  }

  /** Resolves once each has given its lease back. */
  async stop(): Promise<void> {
    this.#stopped.abort();
    await Promise.all(this.#running.values());
  }
}
