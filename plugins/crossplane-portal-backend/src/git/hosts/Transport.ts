import { toError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { z } from 'zod';
import { coded, StatusError } from '../../model/errors';
import { RateLimits } from './RateLimits';

const TIMEOUT_MS = 20_000;
export const MAX_REPLY_BYTES = 64 * 2 ** 20;
const CACHED_BYTES = 8 * 2 ** 20;
/** GitHub counts concurrent requests towards its secondary limits. */
const REQUESTS_AT_ONCE = 8;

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

/** Whether the host said no, so that asking again would not help. An outage or a rate limit is no refusal. */
export function isRefusal(error: unknown): error is GitHostError {
  return error instanceof GitHostError && (error.hostStatus ?? 500) < 500;
}

/** For what a credential need not be allowed, or a host need not offer. */
export async function unlessRefused<Value>(
  result: Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await result;
  } catch (error) {
    if (isRefusal(error)) return undefined;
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

interface Reply {
  body: Buffer<ArrayBuffer>;
  status: number;
  headers: Headers;
}

function responseOf({ body, status, headers }: Reply): Response {
  return new Response(body.length ? body : null, { status, headers });
}

/** The HTTP under every host's client, so that all have one timeout, one kind of error, one cache and one way to back off. */
export class Transport {
  readonly #limits: RateLimits;
  readonly #inTurn = pLimit(REQUESTS_AT_ONCE);
  /** Replies with an ETag, by URL. The host is still asked each time, but GitHub does not count a 304. */
  readonly #tagged = new LRUCache<string, Reply & { etag: string }>({
    max: 2000,
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ body }) => body.length + 1,
  });

  constructor(
    private readonly repository: string,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {
    this.#limits = new RateLimits(repository);
  }

  readonly fetch = (
    url: string | URL,
    init: RequestInit = {},
  ): Promise<Response> => this.#inTurn(() => this.#fetch(String(url), init));

  parse<Schema extends z.ZodType>(
    schema: Schema,
    reply: unknown,
  ): z.output<Schema> {
    const result = schema.safeParse(reply);
    if (result.success) return result.data;
    throw coded(
      GitHostError,
      refusal('git-host-reply-unreadable', { repository: this.repository }),
    );
  }

  tooLarge(): GitHostError {
    return coded(
      GitHostError,
      refusal('git-host-reply-too-large', {
        limit: MAX_REPLY_BYTES / 2 ** 20,
        repository: this.repository,
      }),
    );
  }

  async #fetch(url: string, init: RequestInit): Promise<Response> {
    this.#limits.requireUnlimited();
    const isRead = (init.method ?? 'GET') === 'GET';
    const known = isRead ? this.#tagged.get(url) : undefined;
    const headers = new Headers(init.headers);
    if (known) {
      headers.set('if-none-match', known.etag);
      // Left out, `fetch` would add `no-cache`, to which a server may answer in full.
      headers.set('cache-control', 'max-age=0');
    }
    const reply = await this.#exchange(url, { ...init, headers });
    const { status } = reply;
    const message = status < 400 ? '' : messageIn(reply.body.toString());
    this.#limits.note(reply, message);
    if (known && status === 304) return responseOf(known);
    if (status < 300) {
      const etag = reply.headers.get('etag');
      if (isRead && etag) this.#tagged.set(url, { ...reply, etag });
      return responseOf(reply);
    }
    const answer = { status, repository: this.repository };
    const reason = message
      ? refusal('git-host-answered-with', {
          ...answer,
          message: message.replace(/\.$/, ''),
        })
      : refusal('git-host-answered', answer);
    throw coded(
      GitHostError,
      [401, 403].includes(status)
        ? refusal('git-host-denied', { reason })
        : reason,
      status,
    );
  }

  async #exchange(url: string, init: RequestInit): Promise<Reply> {
    try {
      const signal = AbortSignal.timeout(this.timeoutMs);
      const { body, status, headers } = await fetch(url, { ...init, signal });
      const chunks: Uint8Array[] = [];
      let size = 0;
      await body?.pipeTo(
        new WritableStream({
          write: chunk => {
            size += chunk.length;
            if (size > MAX_REPLY_BYTES) throw this.tooLarge();
            chunks.push(chunk);
          },
        }),
      );
      return { body: Buffer.concat(chunks), status, headers };
    } catch (thrown) {
      if (thrown instanceof GitHostError) throw thrown;
      const error = toError(thrown);
      const reason =
        error.name === 'TimeoutError'
          ? `no answer in ${this.timeoutMs / 1000} s`
          : toError(error.cause ?? error).message;
      throw coded(
        GitHostError,
        refusal('git-host-unreachable', {
          repository: this.repository,
          reason,
        }),
      );
    }
  }
}
