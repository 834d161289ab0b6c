import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  refusal,
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import { BusyError, coded } from '../model/errors';

const LEASE_MS = 15_000;
const MAX_WAIT_MS = 45_000;
const MAX_PAUSE_MS = 200;

/**
 * One writer at a time for each resource, across all replicas. A change can be a
 * check of one object and a write of another, which no API server makes atomic.
 */
export class ResourceLocks {
  constructor(private readonly db: Knex) {}

  /** Runs `work` while nobody else works on that resource. The lock of a replica that died runs out. */
  async exclusively<Result>(
    address: ResourceAddress,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const resource = resourceKey(address);
    const mine = { resource, holder: randomUUID() };
    const lease = () => ({ expires_at: Date.now() + LEASE_MS });
    const deadline = Date.now() + MAX_WAIT_MS;
    for (let pause = 10; ; pause = Math.min(pause * 2, MAX_PAUSE_MS)) {
      await this.#rows()
        .insert({ ...mine, ...lease() })
        .onConflict('resource')
        .ignore();
      if (await this.#rows().where(mine).first()) break;
      if (Date.now() > deadline) {
        throw coded(
          BusyError,
          refusal('change-under-way', { name: address.name }),
        );
      }
      await this.#rows().where('expires_at', '<', Date.now()).delete();
      await sleep(pause);
    }
    // A failed renewal or release only lets the lock run out, and must not hide the work's result.
    const ignore = () => {};
    const renewal = setInterval(
      () => this.#rows().where(mine).update(lease()).catch(ignore),
      LEASE_MS / 3,
    );
    try {
      return await work();
    } finally {
      clearInterval(renewal);
      await this.#rows().where(mine).delete().catch(ignore);
    }
  }

  /** The name stays, since replicas of an earlier release lock pull requests in this table during an upgrade. */
  #rows() {
    return this.db('pull_request_locks');
  }
}
