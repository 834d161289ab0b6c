import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  resourceKey,
  type PageLinks,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalIndex } from '../../index/PortalIndex';
import { onsetOf } from '../../model/health/health';
import {
  causeIdOf,
  newsOf,
  type DueNews,
  type HealthRecord,
  type NotificationTiming,
} from '../../model/health/news';
import { entryAbout } from '../../model/history/records';
import type { Resource } from '../../model/resource';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import type { HealthHistory } from '../../store/HealthHistory';
import { ATTEMPTS, recipientsOf, RETRY_MS, type Notices } from './Notices';
import type { PlatformNotifier } from './PlatformNotifier';
import { ownersNoticeOf, type Announcement } from './wording';

interface NotifierOptions {
  index: PortalIndex;
  history: HealthHistory;
  activity: Pick<ActivityStore, 'add'>;
  notices: Notices;
  platform: PlatformNotifier;
  links: PageLinks;
  timing: NotificationTiming;
  logger: LoggerService;
}

/** A resource that may have news, and when to look. */
interface Waiting {
  summary: ResourceSummary;
  at: number;
  failures: number;
  /** Those with the same owners and cause are announced together. */
  group?: string;
}

type Claimed = Announcement & { from: HealthRecord; to: HealthRecord };

const PRUNE_MS = 60 * 60_000;
/** More notices than this at once for the same owners become one. */
const MAX_SEPARATE = 10;

function groupOf(resource: Resource): string | undefined {
  const { trouble, summary } = resource;
  return (
    trouble && `${summary.cluster} ${trouble.key} ${recipientsOf(resource)}`
  );
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return [...groups.values()];
}

/** Records each change of health and announces those that last. Every replica runs one. */
export class HealthNotifier {
  /** Resources by key: those whose health is to be recorded, and those with news that waits. */
  readonly #changed = new Map<string, ResourceSummary>();
  readonly #due = new Map<string, Waiting>();
  readonly #removed = new Set<ResourceSummary>();
  #prunedAt?: number;

  constructor(private readonly options: NotifierOptions) {
    options.index.events.on('resource', (previous, next) => {
      const [before, after] = [previous?.summary, next?.summary];
      if (before && before.uid !== after?.uid) this.#removed.add(before);
      if (
        after &&
        (previous?.trouble?.key !== next?.trouble?.key ||
          (['uid', 'health', 'stale'] as const).some(
            key => before?.[key] !== after[key],
          ))
      )
        this.#changed.set(resourceKey(after), after);
    });
    for (const { key, summary } of options.index.resources())
      this.#changed.set(key, summary);
  }

  /** One round. If the database fails, what has changed is kept for the next. */
  async tick(now: number): Promise<void> {
    const { history, activity, platform } = this.options;
    const removed = [...this.#removed];
    await history.forget(removed);
    if (removed.length) await platform.forgetEnded();
    for (const summary of removed) this.#removed.delete(summary);

    const changed = [...this.#changed];
    const observed = changed.flatMap(([, one]) => this.#observed(one) ?? []);
    const former = await history.record(
      observed.map(({ summary }) => summary),
      now,
      summary => {
        const tree = this.#treeOf(summary);
        return tree ? Date.parse(onsetOf(tree, summary.health)) : now;
      },
    );
    await activity.add(
      ...observed.flatMap(({ summary, owners }) => {
        const before = former.get(summary.uid);
        if (!before) return [];
        const entry = entryAbout({ ...summary, owners }, now);
        return {
          ...entry,
          type: 'health' as const,
          before,
          after: summary.health,
        };
      }),
    );
    for (const [key, summary] of changed) {
      if (this.#changed.get(key) === summary) this.#changed.delete(key);
      const resource = this.#observed(summary);
      const group = resource && groupOf(resource);
      this.#due.set(key, { summary, at: now, failures: 0, group });
    }

    const claimed: Claimed[] = [];
    try {
      await this.#claim(now, claimed);
    } finally {
      await this.#announce(claimed, now);
      await platform.tick(now);
    }
    this.#prunedAt ??= now;
    if (now - this.#prunedAt > PRUNE_MS)
      await this.#prune((this.#prunedAt = now));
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

  /** The XR that composed a resource speaks for it, unless that has no trouble while this one has. */
  #isSpokenFor({ summary, trouble }: Resource, record: HealthRecord): boolean {
    // Its own trouble was announced, so its recovery is too.
    if (record.announcedCause && !trouble) return false;
    if (summary.parent) {
      const { resources } = this.options.index.cluster(summary.cluster);
      return !trouble || !!resources.get(resourceKey(summary.parent))?.trouble;
    }
    // The index may not have listed that XR yet.
    const object = this.#treeOf(summary)?.object;
    return Boolean(object?.controllerUid && object.logicalName);
  }

  /** The news of these resources. One that has none no longer waits. */
  async #newsOf(candidates: Waiting[], timing: NotificationTiming) {
    const records = await this.options.history.read(
      candidates.map(({ summary }) => summary),
    );
    return candidates.flatMap(waiting => {
      const resource = this.#observed(waiting.summary);
      const record = resource && records.get(resource.summary.uid);
      // If the record differs, some replica has seen a later health.
      const next =
        record?.health === resource?.summary.health &&
        record &&
        newsOf(record, resource.trouble, timing);
      if (resource && record && next && !this.#isSpokenFor(resource, record))
        return [{ waiting, resource, record, next }];
      this.#due.delete(resourceKey(waiting.summary));
      return [];
    });
  }

  async #claim(now: number, claimed: Claimed[]): Promise<void> {
    const { timing, platform } = this.options;
    const waiting = [...this.#due.values()];
    const due = await this.#newsOf(
      waiting.filter(({ at }) => at <= now),
      timing,
    );
    for (const item of due) item.waiting.at = item.next.at;
    const ripe = due.filter(({ next }) => next.at <= now);
    // Once a cause has held for one resource, it has for those that it reached a little later.
    const groups = new Set(ripe.flatMap(item => item.waiting.group ?? []));
    const alike = await this.#newsOf(
      waiting.filter(
        ({ at, group, failures }) =>
          at > now && !failures && group && groups.has(group),
      ),
      { ...timing, settleSeconds: 0 },
    );

    const all = [...ripe, ...alike.filter(({ next }) => next.at <= now)];
    for (const { waiting: entry, resource, record, next } of all) {
      // The winner may yet fail to send it, and stop.
      if (!(await this.#take(resource, record, next, now, claimed)))
        entry.at = now + RETRY_MS;
    }
    if (all.some(({ record }) => record.announcedCause))
      await platform.forgetEnded();
  }

  /** Of the replicas that try to take the same news, one succeeds. */
  async #take(
    resource: Resource,
    from: HealthRecord,
    { news, ...audience }: DueNews,
    now: number,
    claimed: Claimed[],
  ): Promise<boolean> {
    const { history, platform } = this.options;
    const { summary, trouble } = resource;
    const to = {
      ...from,
      announced: news,
      announcedAt:
        audience.owners || audience.platform ? now : from.announcedAt,
      announcedCause: trouble && causeIdOf(trouble),
    };
    if (!(await history.advance(summary, from, to))) return false;
    if (audience.platform) platform.add(resource);
    if (
      audience.owners &&
      !(audience.platform && platform.reachesOwnersOf(resource))
    )
      claimed.push({
        resource,
        news,
        since: trouble?.causeSince ?? from.since,
        from,
        to,
      });
    return true;
  }

  async #announce(claimed: Claimed[], now: number): Promise<void> {
    for (const items of groupBy(
      claimed,
      ({ news, resource }) => `${news} ${recipientsOf(resource)}`,
    )) {
      const separate = groupBy(
        items,
        ({ resource }) => groupOf(resource) ?? resource.key,
      );
      for (const group of separate.length > MAX_SEPARATE ? [items] : separate)
        await this.#send(group, now);
    }
  }

  async #send(items: Claimed[], now: number): Promise<void> {
    const { history, notices, links, logger } = this.options;
    const [first] = items;
    try {
      await notices.send(first.resource, ownersNoticeOf(items, links));
    } catch (error) {
      logger.warn(
        `Cannot notify the owners of ${first.resource.key}: ${toError(error).message}`,
      );
      for (const { resource, from, to } of items) {
        const waiting = this.#due.get(resource.key);
        if (!waiting || ++waiting.failures >= ATTEMPTS) continue;
        waiting.at = now + RETRY_MS;
        await history.advance(resource.summary, to, from);
      }
    }
  }

  async #prune(now: number): Promise<void> {
    const { index, history, platform } = this.options;
    for (const { name, reachability, offerings, resources } of index.clusters) {
      if (reachability.status.state !== 'connected') continue;
      const living = new Set(
        resources.values().map(({ summary }) => summary.uid),
      );
      await history.prune(
        name,
        now,
        ({ uid, offering }) =>
          !living.has(uid) &&
          (offerings.synced.has(offering) || !offerings.get(offering)),
      );
    }
    await platform.forgetEnded();
  }
}
