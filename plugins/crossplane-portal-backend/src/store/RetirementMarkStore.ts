import type {
  ResourceSummary,
  RetirementMarks,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';

type Key = Pick<ResourceSummary, 'cluster' | 'uid'>;

interface Row extends Key {
  /** PostgreSQL returns big integers as text. */
  snoozed_until: number | string | null;
  notified_at: number | string | null;
}

function marksOf(row: Row, now: number): RetirementMarks {
  const until = Number(row.snoozed_until);
  const notified = Number(row.notified_at);
  return {
    snoozedUntil: until > now ? new Date(until).toISOString() : undefined,
    notifiedAt: notified ? new Date(notified).toISOString() : undefined,
  };
}

/** Which resources are snoozed, and when their owners were asked. A row goes with its resource's health record. */
export class RetirementMarkStore {
  constructor(private readonly db: Knex) {}

  /** Few resources have marks, so all are read at once. */
  async all(now: number): Promise<(resource: Key) => RetirementMarks> {
    const keyOf = ({ cluster, uid }: Key) => `${cluster}/${uid}`;
    const rows = await this.#table();
    const marks = new Map(rows.map(row => [keyOf(row), marksOf(row, now)]));
    return resource => marks.get(keyOf(resource)) ?? {};
  }

  async set(
    { cluster, uid }: Key,
    times: Partial<Omit<Row, keyof Key>>,
    now: number,
  ): Promise<RetirementMarks> {
    const [row] = await this.#table()
      .insert({ cluster, uid, ...times })
      .onConflict(['cluster', 'uid'])
      .merge(times)
      .returning('*');
    return marksOf(row, now);
  }

  #table() {
    return this.db<Row, Row[]>('retirement_marks');
  }
}
