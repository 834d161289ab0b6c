import type { Agent, OutgoingHttpHeaders } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';
import type { KubeConfig } from '@kubernetes/client-node';
import { HttpsProxyAgent } from 'hpagent';
import type { ConnectionSettings } from '../ConnectionSettings';
import { within } from '../within';
import { CredentialCache } from './CredentialCache';
import { loadCredentials, type Credentials } from './credentials';

// Below the idle timeout of common load balancers, which drop sockets silently.
const POOL = { keepAlive: true, timeout: 25_000 };

/** What one request is sent with. */
export interface Prepared {
  server: string;
  /** The proxy's host and port, for messages. */
  proxy?: string;
  options: RequestOptions & { headers: OutgoingHttpHeaders };
  /** To be called on a 401. The next request then has a credential that is newer than this one. */
  refused(): void;
}

/**
 * How the portal reaches one API server, and as whom. After a 401 it starts afresh from the
 * config and the files, once for all the requests that were refused together.
 */
export class Login {
  readonly #closing = new AbortController();
  /** By proxy. An agent keeps the connections of different certificates apart. */
  readonly #agents = new Map<string | undefined, Agent>();
  #loaded?: Credentials & { cache?: CredentialCache };

  constructor(
    private readonly config: ConnectionSettings,
    private readonly provider?: CredentialProvider,
  ) {
    this.#loaded = this.#load(false);
  }

  async prepare(): Promise<Prepared> {
    const loaded = (this.#loaded ??= this.#load(true));
    const { kubeConfig, server, proxy, cache } = loaded;
    const { token, clientCertificate } = (await cache?.current()) ?? {};
    const options = await this.#optionsOf(kubeConfig);
    return {
      server,
      proxy: proxy?.host,
      options: {
        ...options,
        ...clientCertificate,
        agent: this.#agentFor(loaded) ?? options.agent,
        headers: {
          ...(options.headers as OutgoingHttpHeaders),
          ...(token && { Authorization: `Bearer ${token}` }),
        },
      },
      refused: () => {
        if (this.#loaded === loaded) this.#loaded = undefined;
      },
    };
  }

  close(): void {
    this.#closing.abort();
    for (const agent of this.#agents.values()) agent.destroy();
  }

  #load(refused: boolean) {
    const credentials = loadCredentials(this.config, this.provider);
    const cache =
      credentials.source &&
      new CredentialCache(credentials.source, {
        seconds: this.config.requestTimeoutSeconds,
        closed: this.#closing.signal,
        refused,
      });
    return { ...credentials, cache };
  }

  /** It may have to wait for a kubeconfig's `auth-provider`. */
  #optionsOf(kubeConfig: KubeConfig): Promise<RequestOptions> {
    return within(this.config.requestTimeoutSeconds, undefined, async () => {
      const options: RequestOptions = {};
      await kubeConfig.applyToHTTPSOptions(options);
      return options;
    });
  }

  /** Plain HTTP and SOCKS are left to the library's agents, which open a connection for each request. */
  #agentFor({ server, proxy }: Credentials): Agent | undefined {
    if (!server.startsWith('https:') || proxy?.protocol.startsWith('socks'))
      return undefined;
    const agent =
      this.#agents.get(proxy?.href) ??
      (proxy ? new HttpsProxyAgent({ ...POOL, proxy }) : new https.Agent(POOL));
    this.#agents.set(proxy?.href, agent);
    return agent;
  }
}
