import http, {
  type IncomingMessage,
  type OutgoingHttpHeaders,
} from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { toError } from '@backstage/errors';
import {
  refusal,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';
import type { ConnectionSettings } from './ConnectionSettings';
import { KubeError, UnreachableError } from './KubeError';
import { Login, type Prepared } from './login/Login';
import { within } from './within';

export interface KubeRequest {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | undefined>;
  headers?: OutgoingHttpHeaders;
  body?: JsonValue;
  signal?: AbortSignal;
}

function send(
  { server, options }: Prepared,
  request: KubeRequest,
  signal: AbortSignal,
) {
  const url = new URL(`${server}${request.path}`);
  for (const [key, value] of Object.entries(request.query ?? {})) {
    if (value !== undefined) url.searchParams.set(key, value);
  }
  const body =
    request.body === undefined ? undefined : JSON.stringify(request.body);
  return (url.protocol === 'https:' ? https : http)
    .request(url, {
      ...options,
      method: request.method,
      signal,
      headers: {
        Accept: 'application/json',
        'User-Agent': 'crossplane-portal',
        ...(body && {
          'Content-Type': 'application/json',
          'Content-Length': Buffer.byteLength(body),
        }),
        ...options.headers,
        ...request.headers,
      },
    })
    .end(body);
}

/**
 * HTTP to one API server. The request and watch code of `@kubernetes/client-node`
 * cannot impersonate groups, return warnings or wait out a quiet watch.
 */
export class ApiServerConnection {
  readonly #login: Login;

  constructor(
    readonly config: ConnectionSettings,
    provider?: CredentialProvider,
  ) {
    this.#login = new Login(config, provider);
  }

  /** Resolves once the headers of a successful reply have come. */
  async open(request: KubeRequest): Promise<IncomingMessage> {
    let response = await this.#attempt(request);
    if (response.statusCode === 401) {
      // The credential may have been rotated or revoked.
      response.resume();
      response = await this.#attempt(request);
    }
    const status = response.statusCode ?? 500;
    if (status < 300) return response;
    throw new KubeError(
      status,
      await json(response).catch(() => undefined),
      response.headers['retry-after'],
    );
  }

  close(): void {
    this.#login.close();
  }

  async #attempt(request: KubeRequest): Promise<IncomingMessage> {
    let proxy: string | undefined;
    let hadSocket = false;
    try {
      const prepared = await this.#login.prepare();
      proxy = prepared.proxy;
      const response = await within(
        this.config.requestTimeoutSeconds,
        request.signal,
        signal =>
          new Promise<IncomingMessage>((resolve, reject) => {
            send(prepared, request, signal)
              .on('socket', () => (hadSocket = true))
              .on('response', resolve)
              .on('error', reject);
          }),
      );
      if (response.statusCode === 401) prepared.refused();
      return response;
    } catch (cause) {
      const error = this.unreachable(cause, proxy);
      error.neverSent = !hadSocket;
      throw error;
    }
  }

  unreachable(cause: unknown, proxy?: string): UnreachableError {
    const error = toError(cause);
    const reason = error.message.trim() || String(error.code);
    return new UnreachableError(
      refusal('cluster-unreachable', {
        cluster: this.config.name,
        reason: proxy ? `${reason} (through the proxy ${proxy})` : reason,
      }),
      { cause: error },
    );
  }
}
