import type {
  Health,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import {
  assumedAnnounced,
  type Announced,
  type HealthRecord,
} from '../model/health/news';

interface Row {
  cluster: string;
  uid: string;
  offering: string;
  health: Health;
  /** PostgreSQL returns big integers as text. */
  since: number | string;
  /** The columns keep their released names. */
  told: Announced;
  told_at: number | string;
}

export type HealthObservation = Pick<
  ResourceSummary,
  'cluster' | 'uid' | 'offering' | 'health' | 'createdAt'
>;
type RecordKey = Pick<HealthObservation, 'cluster' | 'uid'>;

/** Below SQLite's limit on the rows of one insert. */
const BATCH = 250;
/** An older resource that is seen for the first time, as when the portal is given a namespace, is no news. */
const NEWS_AGE_MS = 60 * 60_000;

function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += BATCH)
    yield items.slice(at, at + BATCH);
}

/** Since when each resource has had its health, and what its owners have heard. All replicas share it. */
export class HealthHistory {
  readonly #watchedSince = new Map<string, number>();

  constructor(private readonly db: Knex) {}

  /** Notes when the portal first saw each cluster, so that installing it notifies nobody. */
  async watch(clusters: string[], now: number): Promise<void> {
    const table = () =>
      this.db<{ cluster: string; since: number | string }>('watched_clusters');
    await table()
      .insert(clusters.map(cluster => ({ cluster, since: now })))
      .onConflict('cluster')
      .ignore();
    for (const { cluster, since } of await table())
      this.#watchedSince.set(cluster, Number(since));
  }

  /** By UID. A resource whose present health is not on record yet, for up to a second, is left out. */
  async sinceOf(
    resources: Pick<HealthObservation, 'cluster' | 'uid' | 'health'>[],
  ): Promise<Map<string, string>> {
    const records = await this.read(resources);
    return new Map(
      resources.flatMap(({ uid, health }) => {
        const record = records.get(uid);
        return record?.health === health
          ? [[uid, new Date(record.since).toISOString()]]
          : [];
      }),
    );
  }

  /** By UID. */
  async read(resources: RecordKey[]): Promise<Map<string, HealthRecord>> {
    const records = new Map<string, HealthRecord>();
    for (const query of this.#matching(resources)) {
      for (const { uid, health, since, told, told_at } of await query)
        records.set(uid, {
          health,
          announced: told,
          since: Number(since),
          announcedAt: Number(told_at),
        });
    }
    return records;
  }

  /** `onsetOf` dates the health of a resource that has no record yet. */
  async record<Resource extends HealthObservation>(
    resources: Resource[],
    now: number,
    onsetOf: (resource: Resource) => number,
  ): Promise<void> {
    const known = await this.read(resources);
    const added = resources
      .filter(({ uid }) => !known.has(uid))
      .map((resource): Row => {
        const { cluster, uid, offering, health } = resource;
        const announced = this.#isNew(resource, now)
          ? 'nothing'
          : assumedAnnounced(health);
        return {
          cluster,
          uid,
          offering,
          health,
          told: announced,
          told_at: 0,
          since: Math.min(onsetOf(resource) || now, now),
        };
      });
    for (const rows of batchesOf(added))
      await this.#table().insert(rows).onConflict(['cluster', 'uid']).ignore();

    // Also those just inserted, since another replica's insert of an older health may have won.
    const changed = resources.filter(
      ({ uid, health }) => known.get(uid)?.health !== health,
    );
    for (const health of new Set(changed.map(resource => resource.health))) {
      for (const query of this.#matching(
        changed.filter(resource => resource.health === health),
      ))
        await query.whereNot({ health }).update({ health, since: now });
    }
  }

  /** Moves what the owners have heard. Of several replicas that try the same move, one succeeds. */
  async advance(
    { cluster, uid }: RecordKey,
    from: Pick<HealthRecord, 'announced' | 'announcedAt'>,
    to: Pick<HealthRecord, 'announced' | 'announcedAt'>,
  ): Promise<boolean> {
    const count = await this.#table()
      .where({ cluster, uid, told: from.announced, told_at: from.announcedAt })
      .update({ told: to.announced, told_at: to.announcedAt });
    return count > 0;
  }

  async forget(resources: RecordKey[]): Promise<void> {
    for (const table of ['resource_health', 'sent_notices'])
      for (const query of this.#matching(resources, table))
        await query.delete();
  }

  /** Forgets those that were deleted while no replica ran. Recent records stay, since another replica may be ahead. */
  async prune(
    cluster: string,
    now: number,
    isGone: (resource: Pick<Row, 'uid' | 'offering'>) => boolean,
  ): Promise<void> {
    const rows = await this.#table()
      .select('cluster', 'uid', 'offering')
      .where({ cluster })
      .where('since', '<', now - NEWS_AGE_MS);
    await this.forget(rows.filter(isGone));
  }

  #isNew({ cluster, createdAt }: HealthObservation, now: number): boolean {
    // Kubernetes rounds its times down to a second.
    const created = Date.parse(createdAt) + 999;
    return (
      created >=
      Math.max(this.#watchedSince.get(cluster) ?? now, now - NEWS_AGE_MS)
    );
  }

  #table(name = 'resource_health') {
    return this.db<Row, Row[]>(name);
  }

  #matching(resources: RecordKey[], table?: string) {
    return [...new Set(resources.map(({ cluster }) => cluster))].flatMap(
      cluster => {
        const uids = resources
          .filter(resource => resource.cluster === cluster)
          .map(({ uid }) => uid);
        return [...batchesOf(uids)].map(batch =>
          this.#table(table).where({ cluster }).whereIn('uid', batch),
        );
      },
    );
  }
}
