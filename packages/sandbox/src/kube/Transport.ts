import { KubeConfig } from '@kubernetes/client-node';
import { IncomingMessage } from 'node:http';
import { Agent, request, RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';

export interface KubeStatus {
  message?: string;
  reason?: string;
  details?: {
    causes?: { field?: string; reason?: string; message?: string }[];
  };
}

/** The API server's refusal. */
export class KubeError extends Error {
  constructor(
    readonly code: number,
    readonly status: KubeStatus,
  ) {
    super(status.message ?? `HTTP ${code}`);
    this.name = 'KubeError';
  }
}

export function hasCode(error: unknown, ...codes: number[]): boolean {
  return error instanceof KubeError && codes.includes(error.code);
}

export type Query = Record<string, string | undefined>;

export interface Call {
  method?: string;
  query?: Query;
  body?: unknown;
  contentType?: string;
  signal?: AbortSignal;
}

function parseStatus(body: string): KubeStatus {
  try {
    return JSON.parse(body);
  } catch {
    return { message: body.trim() };
  }
}

/** HTTPS to the API server of a kubeconfig's current context. */
export class Transport {
  readonly config = new KubeConfig();
  private readonly agent = new Agent({ keepAlive: true });

  /** The API server takes the user agent for the field manager of a write that names none. */
  constructor(
    readonly kubeconfig: string,
    private readonly userAgent = 'sandbox',
  ) {
    this.config.loadFromFile(kubeconfig);
  }

  /** Returns the open reply if it is a success, and throws a KubeError otherwise. */
  async open(path: string, call: Call = {}): Promise<IncomingMessage> {
    const url = new URL(`${this.config.getCurrentCluster()?.server}${path}`);
    for (const [key, value] of Object.entries(call.query ?? {})) {
      if (value !== undefined) url.searchParams.set(key, value);
    }
    const body = call.body === undefined ? '' : JSON.stringify(call.body);
    const options: RequestOptions = {
      method: call.method,
      signal: call.signal,
      headers: {
        'content-type': call.contentType ?? 'application/json',
        'content-length': Buffer.byteLength(body),
        'user-agent': this.userAgent,
      },
    };
    await this.config.applyToHTTPSOptions(options);
    // The library's own agent would shake hands anew for every request.
    if (!this.config.getCurrentCluster()?.proxyUrl) options.agent = this.agent;

    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, options, resolve).on('error', reject).end(body);
    });
    const code = reply.statusCode ?? 500;
    if (code >= 300) throw new KubeError(code, parseStatus(await text(reply)));
    return reply;
  }

  async request<T>(path: string, call?: Call): Promise<T> {
    return JSON.parse(await text(await this.open(path, call)));
  }

  async isReady(): Promise<boolean> {
    return (await text(await this.open('/readyz'))) === 'ok';
  }
}
