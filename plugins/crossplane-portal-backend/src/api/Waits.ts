import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  refusal,
  type ResourceAddress,
  type WaitQuery,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { coded, RateLimitError, StoppingError } from '../model/errors';
import { waitFor, type WaitSources } from '../queries/wait/waitFor';

const MAX_WAITS_PER_CALLER = 50;

/** The waits under way on this replica. A caller has only so many, and all end when the portal stops. */
export class Waits {
  readonly #callers = new Map<Promise<unknown>, string>();
  readonly #stopping = new AbortController();

  constructor(private readonly sources: WaitSources) {}

  async wait(
    access: Access,
    address: ResourceAddress,
    query: WaitQuery,
    callerLeft?: AbortSignal,
  ) {
    const { ref } = access.caller;
    const own = [...this.#callers.values()].filter(caller => caller === ref);
    if (own.length >= MAX_WAITS_PER_CALLER)
      throw coded(
        RateLimitError,
        refusal('too-many-waits', { limit: MAX_WAITS_PER_CALLER }),
        5,
      );

    const signal = AbortSignal.any(
      [this.#stopping.signal, callerLeft ?? []].flat(),
    );
    const waiting = waitFor(this.sources, access, address, query, signal);
    this.#callers.set(waiting, ref);
    try {
      return await waiting;
    } finally {
      this.#callers.delete(waiting);
    }
  }

  async close(): Promise<void> {
    this.#stopping.abort(coded(StoppingError, refusal('wait-interrupted')));
    await Promise.allSettled(this.#callers.keys());
    // Their replies have yet to be written, and the server may cut every connection next.
    await nextTurn();
  }
}
