/*
 * Rollouts and holds, with a row for each of their resources. A unique column
 * keeps two from running for one Composition, whichever replicas are asked.
 */
import { ConflictError } from '@backstage/errors';
import {
  refusal,
  type MoveState,
  type RolloutSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import { coded } from '../../model/errors';
import {
  claimOf,
  type Move,
  type RolloutRecord,
} from '../../model/fleet/rolloutRecord';
import { batchesOf } from '../batches';

const KEPT_MS = 90 * 86_400_000;
const LISTED = 50;

interface Row {
  id: string;
  cluster: string;
  offering: string;
  due: boolean;
  holds: string | null;
  version: number;
  created_at: number;
  updated_at: number;
  data: string;
}

interface MoveRow {
  rollout: string;
  position: number;
  state: MoveState;
  data: string;
}

function toRow(record: RolloutRecord, version: number): Row {
  const { id, cluster, offering, state, untidy = false } = record;
  return {
    id,
    cluster,
    offering,
    due: state === 'running' || untidy,
    holds: claimOf(record) ?? null,
    version,
    created_at: Date.parse(record.createdAt),
    updated_at: Date.parse(record.updatedAt),
    data: JSON.stringify(record),
  };
}

const toMoveRow = (rollout: string, move: Move): MoveRow => ({
  rollout,
  position: move.position,
  state: move.state,
  data: JSON.stringify(move),
});

const recordIn = ({ data }: Pick<Row, 'data'>): RolloutRecord =>
  JSON.parse(data);

export class RolloutStore {
  constructor(private readonly db: Knex) {}

  /** Throws a `ConflictError` if another runs for the same Composition. */
  add(record: RolloutRecord, moves: Move[]): Promise<void> {
    const rows = moves.map(move => toMoveRow(record.id, move));
    return this.#unlessTaken(record, () =>
      this.db.transaction(async db => {
        await db<Row>('rollouts').insert(toRow(record, 0));
        for (const batch of batchesOf(rows))
          await db<MoveRow>('rollout_resources').insert(batch);
      }),
    );
  }

  async get(id: string): Promise<RolloutRecord | undefined> {
    const row = await this.#rollouts().where({ id }).first('data');
    return row && recordIn(row);
  }

  /** Newest first. */
  async list(where: {
    cluster: string;
    offering?: string;
  }): Promise<RolloutRecord[]> {
    const { cluster, offering } = where;
    const rows = await this.#rollouts()
      .where({ cluster, ...(offering && { offering }) })
      .orderBy('created_at', 'desc')
      .limit(LISTED)
      .select('data');
    return rows.map(recordIn);
  }

  /** Those that a job has work on. */
  due(): Promise<Pick<Row, 'id' | 'cluster'>[]> {
    return this.#rollouts().where({ due: true }).select('id', 'cluster');
  }

  /** `alter` is asked again if another write gets there first, and gives undefined to leave it. It throws as `add` does. */
  async update(
    id: string,
    alter: (record: RolloutRecord) => Partial<RolloutRecord> | undefined,
  ): Promise<void> {
    for (;;) {
      const row = await this.#rollouts().where({ id }).first('data', 'version');
      const before = row && recordIn(row);
      const altered = before && alter(before);
      if (!altered) return;
      const next = { ...before, ...altered };
      if (next.state !== before.state)
        next.updatedAt = new Date().toISOString();
      const { version } = row;
      const updated = await this.#unlessTaken(next, () =>
        this.#rollouts()
          .where({ id, version })
          .update(toRow(next, version + 1)),
      );
      if (updated) return;
    }
  }

  /** In the order in which they move. */
  async movesOf(rollout: string, state?: MoveState): Promise<Move[]> {
    const rows = await this.#moves()
      .where({ rollout, ...(state && { state }) })
      .orderBy('position')
      .select('data');
    return rows.map(({ data }) => JSON.parse(data));
  }

  async countsOf(rollout: string): Promise<RolloutSummary['counts']> {
    const rows = await this.#moves()
      .where({ rollout })
      .groupBy('state')
      .select('state')
      .count({ count: '*' });
    return Object.fromEntries(rows.map(row => [row.state, Number(row.count)]));
  }

  async putMoves(rollout: string, moves: Move[]): Promise<void> {
    for (const batch of batchesOf(moves))
      await this.#moves()
        .insert(batch.map(move => toMoveRow(rollout, move)))
        .onConflict(['rollout', 'position'])
        .merge();
  }

  async forgetOld(now: number): Promise<void> {
    const old = () =>
      this.#rollouts()
        .whereNull('holds')
        .where('updated_at', '<', now - KEPT_MS);
    await this.#moves().whereIn('rollout', old().select('id')).delete();
    await old().delete();
  }

  async #unlessTaken<Result>(
    record: RolloutRecord,
    write: () => Promise<Result>,
  ): Promise<Result> {
    try {
      return await write();
    } catch (error) {
      const holds = claimOf(record);
      const row =
        holds && (await this.#rollouts().where({ holds }).first('data'));
      const other = row ? recordIn(row) : undefined;
      if (!other || other.id === record.id) throw error;
      const { plan, offering, id, state } = other;
      const subject = plan.kind === 'hold' ? offering : plan.composition;
      throw coded(
        ConflictError,
        refusal('rollout-in-the-way', { kind: plan.kind, id, subject, state }),
      );
    }
  }

  #rollouts() {
    return this.db<Row>('rollouts');
  }

  #moves() {
    return this.db<MoveRow>('rollout_resources');
  }
}
