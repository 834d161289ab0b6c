import type {
  PortalClient,
  StreamEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** `connection` is new for each connection, and absent after one has failed. */
export type StreamReport =
  | { type: 'state'; connection?: string }
  | { type: 'event'; event: StreamEvent };

const MAX_DETAILS = 10;
const SETTLE_MS = 50;

/** `crypto.randomUUID` is missing on plain HTTP, and this needs no secrecy. */
export function randomId(): string {
  return Math.random().toString(36).slice(2);
}

/** Holds the connection on behalf of all tabs, and follows what any of them shows. */
export class StreamLeader {
  private readonly wanted = new Map<string, string[]>();
  private followed?: string[];
  private connection?: AbortController;
  private state?: StreamReport;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly client: Pick<PortalClient, 'follow'>,
    private readonly report: (report: StreamReport) => void,
  ) {}

  want(tab: string, keys: string[]) {
    // The tab that asked last comes first, should there be more than one stream can follow.
    this.wanted.delete(tab);
    if (keys.length) this.wanted.set(tab, keys);
    if (this.state) this.report(this.state);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), SETTLE_MS);
  }

  stop() {
    clearTimeout(this.timer);
    this.connection?.abort();
  }

  private connect() {
    const detail = [...new Set([...this.wanted.values()].reverse().flat())]
      .slice(0, MAX_DETAILS)
      .sort();
    if (detail.join() === this.followed?.join()) return;

    this.followed = detail;
    this.connection?.abort();
    this.connection = new AbortController();
    const setState = (connection?: string) => {
      this.state = { type: 'state', connection };
      this.report(this.state);
    };
    this.client
      .follow({
        query: { snapshot: false, detail },
        signal: this.connection.signal,
        onOpen: () => setState(randomId()),
        onError: () => setState(),
        onEvent: event => this.report({ type: 'event', event }),
      })
      .catch(() => setState());
  }
}
