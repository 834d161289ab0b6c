import { toError } from '@backstage/errors';
import type { z } from 'zod';
import { RateLimitError, StatusError } from '../../model/errors';

const TIMEOUT_MS = 20_000;
const MAX_WAIT_SECONDS = 3600;

/** To the caller it is always a 503: the host's 401 or 404 is not theirs. */
export class GitHostError extends StatusError {
  name = 'ServiceUnavailableError';
  readonly status = 503;

  constructor(
    message: string,
    readonly hostStatus?: number,
  ) {
    super(message);
  }
}

export async function unlessMissing<Value>(
  result: Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof GitHostError && error.hostStatus === 404)
      return undefined;
    throw error;
  }
}

/** A reply that is not JSON is some proxy's page, and says nothing useful. */
function messageIn(body: string): string {
  try {
    const { message, error, errors } = JSON.parse(body);
    return [message ?? error, errors?.length ? errors : undefined]
      .filter(Boolean)
      .map(part => (typeof part === 'string' ? part : JSON.stringify(part)))
      .join(' ')
      .slice(0, 300);
  } catch {
    return '';
  }
}

/** GitHub reports its limits with 403 as well, and a secondary one sometimes only in words. */
function secondsToWait({ status, headers }: Response, message: string) {
  const spent = headers.get('x-ratelimit-remaining') === '0';
  const retryAfter = Number(headers.get('retry-after'));
  const limited =
    status === 429 ||
    (status === 403 && (spent || retryAfter || /rate limit/i.test(message)));
  if (!limited) return undefined;
  const reset = Number(
    headers.get(spent ? 'x-ratelimit-reset' : 'ratelimit-reset'),
  );
  const seconds = retryAfter || (reset ? reset - Date.now() / 1000 : 60);
  return Math.min(Math.max(Math.ceil(seconds), 1), MAX_WAIT_SECONDS);
}

/** The HTTP under every host's client, so that all have one timeout, one kind of error and one way to back off. */
export class Transport {
  #limitedUntil = 0;

  constructor(
    private readonly repository: string,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  readonly fetch = async (
    url: string | URL,
    init: RequestInit = {},
  ): Promise<Response> => {
    this.#requireUnlimited();
    const [response, body] = await this.#exchange(url, init);
    const { ok, status, headers } = response;
    if (ok) return new Response(body || null, { status, headers });

    const message = messageIn(body);
    const wait = secondsToWait(response, message);
    if (wait) this.#limitedUntil = Date.now() + wait * 1000;
    this.#requireUnlimited();
    const advice = [401, 403].includes(status)
      ? ' The platform team should check its credentials under "integrations".'
      : '';
    throw new GitHostError(
      `The Git host answered ${status} for ${this.repository}${message && `: ${message.replace(/\.$/, '')}`}.${advice}`,
      status,
    );
  };

  parse<Schema extends z.ZodType>(
    schema: Schema,
    reply: unknown,
  ): z.output<Schema> {
    const result = schema.safeParse(reply);
    if (result.success) return result.data;
    throw new GitHostError(
      `The Git host's reply for ${this.repository} is not what its API describes, or holds a file that is too large.`,
    );
  }

  async #exchange(url: string | URL, init: RequestInit) {
    try {
      const signal = AbortSignal.timeout(this.timeoutMs);
      const response = await fetch(url, { ...init, signal });
      return [response, await response.text()] as const;
    } catch (thrown) {
      const error = toError(thrown);
      const reason =
        error.name === 'TimeoutError'
          ? `no answer in ${this.timeoutMs / 1000} s`
          : toError(error.cause ?? error).message;
      throw new GitHostError(
        `Cannot reach the Git host of ${this.repository}: ${reason}`,
      );
    }
  }

  #requireUnlimited(): void {
    const seconds = Math.ceil((this.#limitedUntil - Date.now()) / 1000);
    if (seconds > 0) {
      throw new RateLimitError(
        `The Git host of ${this.repository} limits the portal's requests. Try again in ${seconds} s.`,
        seconds,
      );
    }
  }
}
