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
import { batchesOf } from './batches';
import { firstSeen } from './firstSeen';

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
  told_cause: string | null;
}

export type HealthObservation = Pick<
  ResourceSummary,
  'cluster' | 'uid' | 'offering' | 'health' | 'mustAct' | 'createdAt'
>;
type Told = Pick<HealthRecord, 'announced' | 'announcedAt' | 'announcedCause'>;
type RecordKey = Pick<HealthObservation, 'cluster' | 'uid'>;

/** An older resource that is seen for the first time, as when the portal is given a namespace, is no news. */
const NEWS_AGE_MS = 60 * 60_000;

function columnsOf({ announced, announcedAt, announcedCause }: Told) {
  return {
    told: announced,
    told_at: announcedAt,
    told_cause: announcedCause ?? null,
  };
}

/** Since when each resource has had its health, and what its owners have heard. All replicas share it. */
export class HealthHistory {
  #watchedSince = new Map<string, number>();

  constructor(private readonly db: Knex) {}

  /** Notes when the portal first saw each cluster, so that installing it notifies nobody. */
  async watch(clusters: string[], now: number): Promise<void> {
    this.#watchedSince = await firstSeen(
      this.db,
      'watched_clusters',
      clusters,
      now,
    );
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
      for (const {
        uid,
        health,
        since,
        told,
        told_at,
        told_cause,
      } of await query)
        records.set(uid, {
          health,
          announced: told,
          since: Number(since),
          announcedAt: Number(told_at),
          announcedCause: told_cause ?? undefined,
        });
    }
    return records;
  }

  /**
   * `onsetOf` dates the health of a resource that has no record yet. Returns the former health,
   * by UID, of those that this call changed, so each change is returned on one replica.
   */
  async record<Resource extends HealthObservation>(
    resources: Resource[],
    now: number,
    onsetOf: (resource: Resource) => number,
  ): Promise<Map<string, Health>> {
    const known = await this.read(resources);
    const added = resources
      .filter(({ uid }) => !known.has(uid))
      .map((resource): Row => {
        const { cluster, uid, offering, health } = resource;
        const announced = this.#isNew(resource, now)
          ? 'nothing'
          : assumedAnnounced(health, !!resource.mustAct);
        return {
          cluster,
          uid,
          offering,
          health,
          told: announced,
          told_at: 0,
          told_cause: null,
          since: Math.min(onsetOf(resource) || now, now),
        };
      });
    for (const rows of batchesOf(added))
      await this.#table().insert(rows).onConflict(['cluster', 'uid']).ignore();

    // Also those just inserted, since another replica's insert of an older health may have won.
    const changed = resources.filter(
      ({ uid, health }) => known.get(uid)?.health !== health,
    );
    const former = new Map<string, Health>();
    for (const health of new Set(changed.map(resource => resource.health))) {
      for (const query of this.#matching(
        changed.filter(resource => resource.health === health),
      )) {
        const moved = await query
          .whereNot({ health })
          .update({ health, since: now })
          .returning('uid');
        for (const { uid } of moved) {
          const before = known.get(uid)?.health;
          if (before) former.set(uid, before);
        }
      }
    }
    return former;
  }

  /** Moves what the owners have heard. Of several replicas that try the same move, one succeeds. */
  async advance(
    { cluster, uid }: RecordKey,
    from: Told,
    to: Told,
  ): Promise<boolean> {
    const count = await this.#table()
      .where({ cluster, uid, ...columnsOf(from) })
      .update(columnsOf(to));
    return count > 0;
  }

  async forget(resources: RecordKey[]): Promise<void> {
    for (const table of [
      'resource_health',
      'health_memories',
      'sent_notices',
      'retirement_marks',
    ])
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
    // A replica that lagged may have stored a memory after its resource was forgotten.
    await this.db('health_memories')
      .where({ cluster })
      .where('version', '<', now - NEWS_AGE_MS)
      .whereNotIn('uid', this.#table().select('uid').where({ cluster }))
      .delete();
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
