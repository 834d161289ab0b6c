import {
  createPortalClient,
  PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { DEMO_USERS, signIn } from 'sandbox';

/** A demo user, another user of the catalog, `service` or `anonymous`. */
export type Caller =
  (typeof DEMO_USERS)[number] | 'service' | 'anonymous' | (string & {});

export interface RequestOptions {
  method?: string;
  /** Sent as JSON, unless it is a string. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

const TOKEN_REUSE_MS = 30 * 60_000;

/** A running portal, seen from outside. */
export class Portal {
  private readonly tokens = new Map<string, { token: string; since: number }>();

  constructor(
    readonly url: string,
    private readonly serviceToken: string,
    private readonly signInAs = (user: string) => signIn(url, user),
  ) {}

  async token(caller: Caller): Promise<string> {
    if (caller === 'service') return this.serviceToken;
    const known = this.tokens.get(caller);
    if (known && Date.now() - known.since < TOKEN_REUSE_MS) return known.token;
    const token = await this.signInAs(caller);
    this.tokens.set(caller, { token, since: Date.now() });
    return token;
  }

  /** The typed client. A refusal throws a PortalError. */
  as(caller: Caller): PortalClient {
    return createPortalClient({
      baseUrl: () => `${this.url}/api/crossplane-portal`,
      token: caller === 'anonymous' ? undefined : () => this.token(caller),
    });
  }

  /** Plain HTTP to any path of the backend, such as /api/catalog/entities. */
  async fetch(
    caller: Caller,
    path: string,
    { body, headers, ...init }: RequestOptions = {},
  ): Promise<Response> {
    return fetch(`${this.url}${path}`, {
      ...init,
      body:
        body === undefined || typeof body === 'string'
          ? body
          : JSON.stringify(body),
      headers: {
        ...(caller !== 'anonymous' && {
          authorization: `Bearer ${await this.token(caller)}`,
        }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
  }

  /** Plain HTTP to a path under /api/crossplane-portal/v1. */
  api(
    caller: Caller,
    path: string,
    options?: RequestOptions,
  ): Promise<Response> {
    return this.fetch(caller, `/api/crossplane-portal/v1${path}`, options);
  }
}
