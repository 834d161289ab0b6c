import type {
  PortalClient,
  StreamEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export type StreamReport =
  /** `connection` is new for each connection of the main stream, and absent after one has failed. */
  | { type: 'state'; connection?: string; interrupted: boolean }
  /** These resources are followed in depth from now on, and may have changed until now. */
  | { type: 'following'; keys: string[] }
  | { type: 'event'; event: StreamEvent };

const MAX_DETAILS = 10;
const SETTLE_MS = 50;

/** `crypto.randomUUID` is missing on plain HTTP, and this needs no secrecy. */
export function randomId(): string {
  return Math.random().toString(36).slice(2);
}

/**
 * Holds the connections on behalf of all tabs. The main stream has the rows of lists. What is
 * followed in depth is fixed when a stream opens, so that has a stream of its own: opening or
 * leaving a resource replaces it, and the main one misses nothing.
 */
export class StreamLeader {
  private readonly wanted = new Map<string, string[]>();
  private readonly main = new AbortController();
  private details?: { keys: string[]; stream: AbortController };
  private detailsFailed = false;
  /** Unset until the main stream has opened or failed. */
  private mainState?: { connection?: string };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly client: Pick<PortalClient, 'follow'>,
    private readonly report: (report: StreamReport) => void,
  ) {
    const setConnection = (connection?: string) => {
      this.mainState = { connection };
      this.reportState();
    };
    client
      .follow({
        query: { snapshot: false, previous: true },
        signal: this.main.signal,
        onOpen: () => setConnection(randomId()),
        onError: () => setConnection(),
        onEvent: event => report({ type: 'event', event }),
      })
      .catch(() => setConnection());
  }

  want(tab: string, keys: string[]) {
    // The tab that asked last comes first, should there be more than one stream can follow.
    this.wanted.delete(tab);
    if (keys.length) this.wanted.set(tab, keys);
    this.reportState();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.followDetails(), SETTLE_MS);
  }

  stop() {
    clearTimeout(this.timer);
    this.main.abort();
    this.details?.stream.abort();
  }

  private reportState() {
    if (!this.mainState) return;
    const { connection } = this.mainState;
    const interrupted = !connection || this.detailsFailed;
    this.report({ type: 'state', connection, interrupted });
  }

  private followDetails() {
    const keys = [...new Set([...this.wanted.values()].reverse().flat())]
      .slice(0, MAX_DETAILS)
      .sort();
    if (keys.join() === this.details?.keys.join()) return;

    const setFailed = (failed: boolean) => {
      this.detailsFailed = failed;
      this.reportState();
    };
    this.details?.stream.abort();
    this.details = { keys, stream: new AbortController() };
    if (!keys.length) {
      setFailed(false);
      return;
    }
    this.client
      .follow({
        query: {
          snapshot: false,
          detail: keys,
          // Keeps off it the rows that the main stream has anyway.
          name: keys.map(key => key.slice(key.lastIndexOf('/') + 1)),
        },
        signal: this.details.stream.signal,
        onOpen: () => {
          setFailed(false);
          this.report({ type: 'following', keys });
        },
        onError: () => setFailed(true),
        onEvent: event => {
          if (event.event === 'detail') this.report({ type: 'event', event });
        },
      })
      .catch(() => setFailed(true));
  }
}
