import http, {
  type IncomingMessage,
  type OutgoingHttpHeaders,
} from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { json } from 'node:stream/consumers';
import { toError } from '@backstage/errors';
import {
  refusal,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeConfig } from '@kubernetes/client-node';
import type { ConnectionSettings } from './ConnectionSettings';
import { loadCredentials } from './credentials';
import { KubeError, UnreachableError } from './KubeError';

export interface KubeRequest {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | undefined>;
  headers?: OutgoingHttpHeaders;
  body?: JsonValue;
  signal?: AbortSignal;
}

function untilAborted<T>(pending: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), {
      once: true,
    });
    pending.then(resolve, reject);
  });
}

/**
 * HTTP to one API server. `@kubernetes/client-node` supplies the credentials;
 * its own request and watch code cannot impersonate groups, return warnings or
 * wait out a quiet watch.
 */
export class ApiServerConnection {
  // Below the idle timeout of common load balancers, which drop sockets silently.
  readonly #agent = new https.Agent({ keepAlive: true, timeout: 25_000 });
  #kubeConfig: KubeConfig;

  constructor(readonly config: ConnectionSettings) {
    this.#kubeConfig = loadCredentials(config);
  }

  /** Resolves once the headers of a successful reply have come. */
  async open(request: KubeRequest): Promise<IncomingMessage> {
    let response = await this.#attempt(request);
    if (response.statusCode === 401) {
      // The token may have been rotated, in a file or behind an exec plugin.
      response.resume();
      this.#kubeConfig = loadCredentials(this.config);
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
    this.#agent.destroy();
  }

  async #attempt(request: KubeRequest): Promise<IncomingMessage> {
    const seconds = this.config.requestTimeoutSeconds;
    const deadline = new AbortController();
    const timer = setTimeout(
      () => deadline.abort(new Error(`no answer within ${seconds} s`)),
      seconds * 1000,
    );
    try {
      const kubeConfig = this.#kubeConfig;
      const options: RequestOptions = {};
      await untilAborted(
        kubeConfig.applyToHTTPSOptions(options),
        deadline.signal,
      );
      const cluster = kubeConfig.getCurrentCluster();
      const url = new URL(
        `${cluster?.server.replace(/\/+$/, '')}${request.path}`,
      );
      for (const [key, value] of Object.entries(request.query ?? {})) {
        if (value !== undefined) url.searchParams.set(key, value);
      }
      const secure = url.protocol === 'https:';
      const body =
        request.body === undefined ? undefined : JSON.stringify(request.body);

      return await new Promise((resolve, reject) => {
        const outgoing = (secure ? https : http).request(url, {
          ...options,
          agent: secure && !cluster?.proxyUrl ? this.#agent : options.agent,
          method: request.method,
          signal: AbortSignal.any([
            deadline.signal,
            ...(request.signal ? [request.signal] : []),
          ]),
          headers: {
            Accept: 'application/json',
            'User-Agent': 'crossplane-portal',
            ...(body && {
              'Content-Type': 'application/json',
              'Content-Length': Buffer.byteLength(body),
            }),
            ...(options.headers as OutgoingHttpHeaders),
            ...request.headers,
          },
        });
        outgoing.on('response', resolve).on('error', reject).end(body);
      });
    } catch (error) {
      throw this.unreachable(deadline.signal.reason ?? error);
    } finally {
      clearTimeout(timer);
    }
  }

  unreachable(cause: unknown): UnreachableError {
    const error = toError(cause);
    return new UnreachableError(
      refusal('cluster-unreachable', {
        cluster: this.config.name,
        reason: error.message.trim() || String(error.code),
      }),
      { cause: error },
    );
  }
}
