import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { LRUCache } from 'lru-cache';
import { coded, RateLimitError } from '../model/errors';

const MINUTE = 60_000;

const CODES = {
  changes: 'too-many-changes',
  'dry runs': 'too-many-dry-runs',
  reveals: 'too-many-reveals',
} as const;

/** A sliding window for each caller, counted on this replica. */
export class RateLimit {
  readonly #calls = new LRUCache<string, number[]>({
    max: 100_000,
    ttl: MINUTE,
  });

  constructor(
    private readonly perMinute: number,
    private readonly noun: keyof typeof CODES,
  ) {}

  take(caller: string, now = Date.now()): void {
    const recent =
      this.#calls.get(caller)?.filter(time => time > now - MINUTE) ?? [];
    if (recent.length >= this.perMinute) {
      const seconds = Math.ceil((recent[0] + MINUTE - now) / 1000);
      throw coded(
        RateLimitError,
        refusal(CODES[this.noun], { limit: this.perMinute, seconds }),
        seconds,
      );
    }
    this.#calls.set(caller, [...recent, now]);
  }
}
