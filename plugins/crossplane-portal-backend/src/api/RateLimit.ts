import { LRUCache } from 'lru-cache';
import { RateLimitError } from '../model/errors';

const MINUTE = 60_000;

/** A sliding window for each caller, counted on this replica. */
export class RateLimit {
  readonly #calls = new LRUCache<string, number[]>({
    max: 100_000,
    ttl: MINUTE,
  });

  constructor(
    private readonly perMinute: number,
    private readonly noun: string,
  ) {}

  take(caller: string, now = Date.now()): void {
    const recent =
      this.#calls.get(caller)?.filter(time => time > now - MINUTE) ?? [];
    if (recent.length >= this.perMinute) {
      const seconds = Math.ceil((recent[0] + MINUTE - now) / 1000);
      throw new RateLimitError(
        `You have reached the limit of ${this.perMinute} ${this.noun} a minute. Try again in ${seconds} s.`,
        seconds,
      );
    }
    this.#calls.set(caller, [...recent, now]);
  }
}
