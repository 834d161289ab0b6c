import {
  PLUGIN_ID,
  type ClusterStatus,
  type PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { QueryClient, QueryKey } from '@tanstack/react-query';
import { queryKeys } from '../queryKeys';
import { applyEvent } from './applyEvent';
import { joinStream, type StreamMembership } from './joinStream';
import { Refresher } from './Refresher';
import type { StreamReport } from './StreamLeader';

/** Long enough to keep the stream while one page replaces another. */
const LINGER_MS = 2000;

interface Options {
  client: Pick<PortalClient, 'follow'>;
  queries: QueryClient;
  user: () => Promise<string>;
}

/**
 * Keeps a tab's queries current while the tab is visible and shows any of the
 * plugin. The stream has no history, so all are read again on each connection of the main stream.
 */
export class LiveUpdates {
  readonly queries: QueryClient;
  interrupted = false;

  private readonly refresher: Refresher;
  private readonly listeners = new Set<() => void>();
  private readonly followed: string[] = [];
  private readonly clusterStates = new Map<string, ClusterStatus['state']>();
  private users = 0;
  private membership?: StreamMembership;
  private connection?: string;

  constructor(private readonly options: Options) {
    this.queries = options.queries;
    this.refresher = new Refresher(options.queries);
  }

  retain(): () => void {
    this.users++;
    document.addEventListener('visibilitychange', this.joinOrLeave);
    void this.joinOrLeave();
    return () => {
      this.users--;
      setTimeout(this.joinOrLeave, LINGER_MS);
    };
  }

  follow(key: string): () => void {
    this.followed.push(key);
    this.membership?.want([...this.followed]);
    return () => {
      this.followed.splice(this.followed.indexOf(key), 1);
      this.membership?.want([...this.followed]);
    };
  }

  refresh(queryKey: QueryKey) {
    this.refresher.refresh(queryKey);
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  private readonly joinOrLeave = async () => {
    const user = await this.options.user();
    if (this.users > 0 && !document.hidden) {
      this.membership ??= joinStream({
        client: this.options.client,
        name: `${PLUGIN_ID}/v1/streams/${user}`,
        onReport: report => this.receive(report),
      });
      this.membership.want([...this.followed]);
    } else {
      this.membership?.leave();
      this.membership = undefined;
      this.connection = undefined;
    }
  };

  private receive(report: StreamReport) {
    const { queries, refresher, clusterStates } = this;
    if (report.type === 'event') {
      applyEvent({ queries, refresher, clusterStates }, report.event);
      return;
    }
    if (report.type === 'following') {
      for (const key of report.keys)
        refresher.refresh([...queryKeys.resources, key]);
      return;
    }
    if (report.connection && report.connection !== this.connection)
      refresher.refresh();
    this.connection = report.connection;
    this.interrupted = report.interrupted;
    for (const listener of this.listeners) listener();
  }
}
