import type { PortalClient } from '@crossplane-portal/plugin-crossplane-portal-common';
import { randomId, StreamLeader, type StreamReport } from './StreamLeader';

type TabMessage =
  | StreamReport
  | { type: 'want'; tab: string; keys: string[] }
  | { type: 'new-leader' };

export interface StreamMembership {
  /** Names the resources that this tab follows in depth. */
  want(keys: string[]): void;
  leave(): void;
}

/**
 * Over HTTP/1.1 a browser has six connections to a host for all its tabs, so
 * a stream in each would block the seventh. The tab that holds a lock reads
 * the stream and passes it on; when it leaves, the next takes over. Browsers
 * offer locks only on HTTPS and localhost. Elsewhere each tab leads itself.
 */
export function joinStream(options: {
  client: Pick<PortalClient, 'follow'>;
  /** Tabs share a stream only under the same name. */
  name: string;
  onReport: (report: StreamReport) => void;
}): StreamMembership {
  const { client, name, onReport } = options;
  const tab = randomId();
  const left = new AbortController();
  const locks: LockManager | undefined = window.navigator.locks;
  const channel = locks && new BroadcastChannel(name);
  let leader: StreamLeader | undefined;
  let keys: string[] = [];

  function receive(message: TabMessage) {
    if (message.type === 'want') leader?.want(message.tab, message.keys);
    else if (message.type === 'new-leader') send({ type: 'want', tab, keys });
    else onReport(message);
  }

  function send(message: TabMessage) {
    if (left.signal.aborted) return;
    channel?.postMessage(message);
    receive(message);
  }

  async function lead() {
    if (left.signal.aborted) return;
    leader = new StreamLeader(client, send);
    send({ type: 'new-leader' });
    await new Promise(resolve =>
      left.signal.addEventListener('abort', resolve),
    );
  }

  channel?.addEventListener('message', ({ data }) => receive(data));
  // A request fails when the tab has left, or where the browser denies locks.
  void (
    locks?.request(name, { signal: left.signal }, lead).catch(lead) ?? lead()
  );

  return {
    want(wanted) {
      keys = wanted;
      send({ type: 'want', tab, keys });
    },
    leave() {
      send({ type: 'want', tab, keys: [] });
      left.abort();
      leader?.stop();
      channel?.close();
    },
  };
}
