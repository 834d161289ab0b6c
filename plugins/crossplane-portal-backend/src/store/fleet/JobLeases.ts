import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';

const LEASE_MS = 15_000;
const RENEW_MS = LEASE_MS / 5;

/** Gives each long job to one replica at a time. The lease of a replica that died runs out. */
export class JobLeases {
  constructor(private readonly db: Knex) {}

  /** Does nothing if another has the job. The signal aborts before the lease can pass to another. */
  async runIfFree(
    job: string,
    work: (lost: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const mine = { job, holder: randomUUID() };
    const lease = () => ({ expires_at: Date.now() + LEASE_MS });
    await this.#rows().where('expires_at', '<', Date.now()).delete();
    const taken = await this.#rows()
      .insert({ ...mine, ...lease() })
      .onConflict('job')
      .ignore()
      .returning('job');
    if (!taken.length) return;

    const lost = new AbortController();
    const watchdog = setTimeout(() => lost.abort(), LEASE_MS - RENEW_MS);
    const renewal = setInterval(async () => {
      // After one that fails, the watchdog decides.
      const renewed = await this.#rows()
        .where(mine)
        .update(lease())
        .catch(() => undefined);
      if (renewed) watchdog.refresh();
      else if (renewed === 0) lost.abort();
    }, RENEW_MS);
    try {
      await work(lost.signal);
    } finally {
      clearInterval(renewal);
      clearTimeout(watchdog);
      await this.#rows()
        .where(mine)
        .delete()
        .catch(() => {});
    }
  }

  #rows() {
    return this.db('job_leases');
  }
}
