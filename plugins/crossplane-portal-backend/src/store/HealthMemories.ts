import type { Knex } from 'knex';
import {
  healthMemory,
  NO_MEMORY,
  type VersionedMemory,
} from '../model/health/memory';
import { batchesOf } from './batches';

interface Row {
  cluster: string;
  uid: string;
  /** PostgreSQL returns big integers as text. */
  version: number | string;
  memory: string;
}

/** By UID. */
type Memories = Map<string, VersionedMemory>;

const TABLE = 'health_memories';

function entryOf({ uid, version, memory }: Row): [string, VersionedMemory] {
  return [
    uid,
    {
      version: Number(version),
      memory: healthMemory.safeParse(JSON.parse(memory)).data ?? NO_MEMORY,
    },
  ];
}

/** What the judgement of each resource remembers. All replicas share it. `HealthHistory` deletes it with the rest. */
export class HealthMemories {
  constructor(private readonly db: Knex) {}

  /** All that is stored of these clusters, by their names. */
  async load(clusters: string[]): Promise<Map<string, Memories>> {
    const loaded = new Map<string, Memories>();
    for (const cluster of clusters) {
      const rows = await this.#table().where({ cluster });
      loaded.set(cluster, new Map(rows.map(entryOf)));
    }
    return loaded;
  }

  async read(cluster: string, uids: string[]): Promise<Memories> {
    const rows: Row[] = [];
    for (const batch of batchesOf(uids))
      rows.push(
        ...(await this.#table().where({ cluster }).whereIn('uid', batch)),
      );
    return new Map(rows.map(entryOf));
  }

  /** A memory never replaces one of the same or a later version. */
  async write(cluster: string, memories: Memories): Promise<void> {
    // In one order, so that two replicas cannot deadlock.
    const rows = [...memories]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([uid, { version, memory }]) => ({
        cluster,
        uid,
        version,
        memory: JSON.stringify(memory),
      }));
    for (const batch of batchesOf(rows))
      await this.#table()
        .insert(batch)
        .onConflict(['cluster', 'uid'])
        .merge()
        .whereRaw('?? < ??', [`${TABLE}.version`, 'excluded.version']);
  }

  #table() {
    return this.db<Row, Row[]>(TABLE);
  }
}
