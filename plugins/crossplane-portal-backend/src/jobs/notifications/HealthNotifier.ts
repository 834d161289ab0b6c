import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  resourceKey,
  type PageLinks,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { diagnoseIndexed } from '../../index/diagnoseIndexed';
import type { PortalIndex } from '../../index/PortalIndex';
import { onsetOf } from '../../model/health/health';
import {
  newsOf,
  type HealthRecord,
  type NotificationTiming,
} from '../../model/health/news';
import type { Resource } from '../../model/resource';
import type { HealthHistory } from '../../store/HealthHistory';
import { recipientsOf, type Notices } from './Notices';
import { combinedNoticeOf, noticeOf, type Announcement } from './wording';

interface NotifierOptions {
  index: PortalIndex;
  history: HealthHistory;
  notices: Notices;
  links: PageLinks;
  timing: NotificationTiming;
  logger: LoggerService;
}

type Claimed = Announcement & { record: HealthRecord };

const TICK_MS = 1000;
const RETRY_MS = 30_000;
const ATTEMPTS = 10;
const PRUNE_MS = 60 * 60_000;
/** More than this at once, as when a provider's credentials expire, become one notification. */
const MAX_SEPARATE = 10;

/** Records each change of health and tells the owners of those that last. Every replica runs one. */
export class HealthNotifier {
  /** Resources by key: those whose health is to be recorded, and those with news that waits. */
  readonly #changed = new Map<string, ResourceSummary>();
  readonly #due = new Map<
    string,
    { summary: ResourceSummary; at: number; failures: number }
  >();
  readonly #removed = new Set<ResourceSummary>();
  readonly #stopped = new AbortController();
  #running?: Promise<void>;

  constructor(private readonly options: NotifierOptions) {
    options.index.events.on('resource', (previous, next) => {
      const [before, after] = [previous?.summary, next?.summary];
      if (before && before.uid !== after?.uid) this.#removed.add(before);
      if (
        after &&
        (['uid', 'health', 'stale'] as const).some(
          key => before?.[key] !== after[key],
        )
      )
        this.#changed.set(resourceKey(after), after);
    });
    for (const { key, summary } of options.index.resources())
      this.#changed.set(key, summary);
  }

  start(): void {
    this.#running = this.#run(this.#stopped.signal);
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    await this.#running;
  }

  /** One round. If the database fails, what has changed is kept for the next. */
  async tick(now: number): Promise<void> {
    const { history } = this.options;
    const removed = [...this.#removed];
    await history.forget(removed);
    for (const summary of removed) this.#removed.delete(summary);

    const changed = [...this.#changed];
    await history.record(
      changed.flatMap(([, summary]) => this.#observed(summary)?.summary ?? []),
      now,
      summary => {
        const tree = this.#treeOf(summary);
        return tree ? Date.parse(onsetOf(tree, summary.health)) : now;
      },
    );
    for (const [key, summary] of changed) {
      if (this.#changed.get(key) === summary) this.#changed.delete(key);
      this.#due.set(key, { summary, at: now, failures: 0 });
    }

    const claimed: Claimed[] = [];
    try {
      await this.#claim(now, claimed);
    } finally {
      await this.#announce(claimed, now);
    }
  }

  async #run(signal: AbortSignal): Promise<void> {
    let [prunedAt, pause] = [Date.now(), TICK_MS];
    while (await sleep(pause, true, { signal }).catch(() => false)) {
      try {
        await this.tick(Date.now());
        if (Date.now() - prunedAt > PRUNE_MS)
          await this.#prune((prunedAt = Date.now()));
        pause = TICK_MS;
      } catch (error) {
        this.options.logger.error(
          'Cannot record the health of resources',
          toError(error),
        );
        pause = RETRY_MS;
      }
    }
  }

  /** The last state seen of a cluster out of reach is no observation. */
  #observed(summary: ResourceSummary): Resource | undefined {
    const resource = this.options.index
      .cluster(summary.cluster)
      .resources.get(resourceKey(summary));
    return resource?.summary.stale ? undefined : resource;
  }

  #treeOf(summary: ResourceSummary) {
    return this.options.index.cluster(summary.cluster).trees.at(summary);
  }

  /** Whether another XR composed it, even one that the index has not listed yet. That one speaks for it. */
  #isPart({ summary }: Resource): boolean {
    const object = this.#treeOf(summary)?.object;
    return Boolean(
      summary.parent ?? (object?.controllerUid && object.logicalName),
    );
  }

  async #claim(now: number, claimed: Claimed[]): Promise<void> {
    const { history, timing } = this.options;
    const due = [...this.#due].filter(([, { at }]) => at <= now);
    const records = await history.read(due.map(([, { summary }]) => summary));
    for (const [key, waiting] of due) {
      const resource = this.#observed(waiting.summary);
      const record = resource && records.get(resource.summary.uid);
      // If the record differs, some replica has seen a later health.
      const next =
        record && record.health === resource.summary.health
          ? newsOf(record, timing)
          : undefined;
      if (!resource || !record || !next || this.#isPart(resource)) {
        this.#due.delete(key);
      } else if (next.at > now) {
        waiting.at = next.at;
      } else if (
        await history.advance(resource.summary, record, {
          announced: next.news,
          announcedAt: now,
        })
      ) {
        claimed.push({
          resource,
          record,
          news: next.news,
          since: record.since,
        });
      } else {
        // The winner may yet fail to send it, and stop.
        waiting.at = now + RETRY_MS;
      }
    }
  }

  async #announce(claimed: Claimed[], now: number): Promise<void> {
    const groups = new Map<string, Claimed[]>();
    for (const item of claimed) {
      const key = `${item.news} ${recipientsOf(item.resource)}`;
      groups.set(key, groups.get(key) ?? []);
      groups.get(key)?.push(item);
    }
    for (const group of groups.values()) {
      for (const items of group.length > MAX_SEPARATE
        ? [group]
        : group.map(item => [item]))
        await this.#send(items, now);
    }
  }

  async #send(items: Claimed[], now: number): Promise<void> {
    const { index, history, notices, links, logger } = this.options;
    const [first] = items;
    try {
      const diagnosis =
        first.news === 'failing'
          ? diagnoseIndexed(
              index.cluster(first.resource.summary.cluster),
              first.resource,
              now,
            )
          : undefined;
      await notices.send(
        first.resource,
        items.length > 1
          ? combinedNoticeOf(items, links)
          : noticeOf(first, diagnosis),
      );
    } catch (error) {
      logger.warn(
        `Cannot notify the owners of ${first.resource.key}: ${toError(error).message}`,
      );
      for (const { resource, record, news } of items) {
        const waiting = this.#due.get(resource.key);
        if (!waiting || ++waiting.failures >= ATTEMPTS) continue;
        waiting.at = now + RETRY_MS;
        await history.advance(
          resource.summary,
          { announced: news, announcedAt: now },
          record,
        );
      }
    }
  }

  async #prune(now: number): Promise<void> {
    for (const { name, reachability, offerings, resources } of this.options
      .index.clusters) {
      if (reachability.status.state !== 'connected') continue;
      const living = new Set(
        resources.values().map(({ summary }) => summary.uid),
      );
      await this.options.history.prune(
        name,
        now,
        ({ uid, offering }) =>
          !living.has(uid) &&
          (offerings.synced.has(offering) || !offerings.get(offering)),
      );
    }
  }
}
