/*
 * Keeps the portal within a host's rate limits. GitHub may block a client that
 * goes on sending while it is limited.
 */
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded, RateLimitError } from '../../model/errors';

const FIRST_WAIT_SECONDS = 60;
const MAX_WAIT_SECONDS = 3600;

/** When the allowance comes back, if this reply has used the last of it. GitLab's headers lack the `x-`. */
function secondsUntilReset(headers: Headers): number | undefined {
  const prefix = ['x-', ''].find(
    start => headers.get(`${start}ratelimit-remaining`) === '0',
  );
  const reset =
    prefix !== undefined && Number(headers.get(`${prefix}ratelimit-reset`));
  return reset ? reset - Date.now() / 1000 : undefined;
}

export class RateLimits {
  #limitedUntil = 0;
  /** For a limit that does not say when it ends. It doubles for as long as the host keeps refusing. */
  #blindWait = FIRST_WAIT_SECONDS;

  constructor(private readonly repository: string) {}

  /** Takes note of a reply, and throws if that is a refusal because of a limit. */
  note(
    { status, headers }: Pick<Response, 'status' | 'headers'>,
    message: string,
  ): void {
    const retryAfter = Number(headers.get('retry-after')) || undefined;
    const reset = secondsUntilReset(headers);
    // GitHub reports its limits with 403 as well, and a secondary one sometimes only in words.
    const refused =
      status === 429 ||
      (status === 403 && (retryAfter || reset || /rate limit/i.test(message)));
    if (refused) {
      this.#wait(retryAfter ?? reset ?? this.#nextBlindWait());
      this.requireUnlimited();
    }
    this.#blindWait = FIRST_WAIT_SECONDS;
    if (reset && reset > 0) this.#wait(reset);
  }

  requireUnlimited(): void {
    const seconds = Math.ceil((this.#limitedUntil - Date.now()) / 1000);
    if (seconds > 0) {
      throw coded(
        RateLimitError,
        refusal('git-host-rate-limit', {
          repository: this.repository,
          seconds,
        }),
        seconds,
      );
    }
  }

  #nextBlindWait(): number {
    // Requests that were under way together count as one refusal.
    this.requireUnlimited();
    this.#blindWait *= 2;
    return this.#blindWait / 2;
  }

  #wait(seconds: number): void {
    const bounded = Math.min(Math.max(Math.ceil(seconds), 1), MAX_WAIT_SECONDS);
    this.#limitedUntil = Math.max(
      this.#limitedUntil,
      Date.now() + bounded * 1000,
    );
  }
}
