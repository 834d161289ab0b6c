import type { Knex } from 'knex';
import type { Seen } from '../../model/history/sightings';
import { batchesOf } from '../batches';
import { firstSeen } from '../firstSeen';
import { ActivityStore } from './ActivityStore';

export interface SeenResource extends Seen {
  cluster: string;
  uid: string;
  /** Its `resourceKey`. */
  resource: string;
  /** Differs whenever its settings may. */
  mark: string;
  deleted: boolean;
}

interface Row extends Omit<SeenResource, keyof Seen | 'deleted'> {
  version: string;
  deleted_at: number | null;
  seen: string;
}

/** A deleted resource stays this long, so that a replica which lags does not take it for a new one. */
const DELETED_KEPT_MS = 86_400_000;

function rowOf(given: SeenResource): Row {
  const { cluster, uid, resource, version, mark, deleted, ...seen } = given;
  return {
    cluster,
    uid,
    resource,
    version,
    mark,
    deleted_at: deleted ? seen.at : null,
    seen: JSON.stringify(seen),
  };
}

/** Each resource's settings as the history last saw them. Whichever replica moves them on records the difference. */
export class SeenSettings {
  constructor(private readonly db: Knex) {}

  /** Since when each cluster's changes are recorded. */
  recordedSince(clusters: string[]): Promise<Map<string, number>> {
    return firstSeen(this.db, 'recorded_clusters', clusters, Date.now());
  }

  /** Of the resources that are not known to be deleted. */
  living(cluster: string): Promise<Pick<Row, 'uid' | 'resource' | 'mark'>[]> {
    return this.#rows()
      .where({ cluster })
      .whereNull('deleted_at')
      .select('uid', 'resource', 'mark');
  }

  /** By UID, for one batch. */
  async read(
    cluster: string,
    uids: string[],
  ): Promise<Map<string, SeenResource>> {
    const rows = await this.#rows().where({ cluster }).whereIn('uid', uids);
    return new Map(
      rows.map(({ seen, deleted_at, ...row }) => [
        row.uid,
        { ...row, ...JSON.parse(seen), deleted: deleted_at !== null },
      ]),
    );
  }

  /** For resources whose past is not known. */
  async addAll(resources: SeenResource[]): Promise<void> {
    for (const batch of batchesOf(resources))
      await this.#rows()
        .insert(batch.map(rowOf))
        .onConflict(['cluster', 'uid'])
        .ignore();
  }

  /** Moves one on and runs `record`, both or neither. False if another replica has moved it first. */
  advance(
    from: SeenResource | undefined,
    to: SeenResource,
    record: (activity: ActivityStore) => Promise<void>,
  ): Promise<boolean> {
    const { cluster, uid } = to;
    return this.db.transaction(async transaction => {
      const rows = transaction<Row>('seen_settings');
      const moved = from
        ? await rows
            .where({ cluster, uid, version: from.version, deleted_at: null })
            .update(rowOf(to))
        : (
            await rows
              .insert(rowOf(to))
              .onConflict(['cluster', 'uid'])
              .ignore()
              .returning('uid')
          ).length;
      if (moved) await record(new ActivityStore(transaction));
      return moved > 0;
    });
  }

  async forgetDeleted(now: number): Promise<void> {
    await this.#rows()
      .where('deleted_at', '<', now - DELETED_KEPT_MS)
      .delete();
  }

  #rows() {
    return this.db<Row>('seen_settings');
  }
}
