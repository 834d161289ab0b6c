import {
  OPEN_STATES,
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import { v7 } from 'uuid';
import type { ActivityRecord, ChangeRecord } from '../../model/history/records';
import { batchesOf } from '../batches';
import { recordIn, rowOf, scopeOf, type Row, type Scope } from './rows';
import { selectPage, type Selection } from './selectPage';

/** A replica that stops in the middle of a job leaves it to the others after this long. */
const CLAIM_MS = 30_000;
const DAY_MS = 86_400_000;
const PURGED_AT_ONCE = 2000;

const changeIn = recordIn<ChangeRecord>;

/** The record of changes, changes of health and reveals. All replicas share it. */
export class ActivityStore {
  constructor(private readonly db: Knex) {}

  /** A second record of one pull request is dropped. */
  async add(...records: ActivityRecord[]): Promise<void> {
    for (const batch of batchesOf(records)) {
      const rows = batch.map(record => rowOf(record));
      await this.#addScopes(batch, rows);
      await this.#rows().insert(rows).onConflict('pull_request').ignore();
    }
  }

  async getChange(id: string): Promise<ChangeRecord | undefined> {
    const row = await this.#rows().where({ id, type: 'change' }).first('entry');
    return row && changeIn(row);
  }

  /** Takes a `proposalOf`. */
  async changeProposedIn(proposal: string): Promise<ChangeRecord | undefined> {
    const row = await this.#rows()
      .where({ pull_request: proposal })
      .first('entry');
    return row && changeIn(row);
  }

  /**
   * Alters a change as it is by now, whoever else is writing, and returns the result.
   * `alter` may run again. If it returns undefined, so does this, and nothing is written.
   */
  async amend(
    id: string,
    alter: (record: ChangeRecord) => ChangeRecord | undefined,
  ): Promise<ChangeRecord | undefined> {
    for (;;) {
      const old = await this.#rows().where({ id }).first('entry', 'revision');
      const record = old && alter(changeIn(old));
      if (!record) return undefined;
      const row = rowOf(record, old.revision + 1);
      await this.#addScopes([record], [row]);
      if (await this.#rows().where({ id, revision: old.revision }).update(row))
        return record;
    }
  }

  /** For a record that turned out to be of no change. */
  async remove(id: string): Promise<void> {
    await this.#rows().where({ id }).delete();
  }

  /** The changes that have not ended, or that a watch has yet to show. Oldest first. */
  async openAt(...addresses: ResourceAddress[]): Promise<ChangeRecord[]> {
    const rows = await this.#rows()
      .whereIn('open_for', addresses.map(resourceKey))
      .select('id', 'entry');
    return rows.sort((a, b) => a.id.localeCompare(b.id)).map(changeIn);
  }

  /** The `proposalOf` each change that is `proposed`. */
  proposals(): Promise<string[]> {
    return this.db('activity')
      .where({ state: 'proposed' })
      .pluck('pull_request');
  }

  /** The changes that need a job now. Each goes to one replica, until it is amended or that takes too long. */
  async claimDue(now: number, limit: number): Promise<ChangeRecord[]> {
    const rows = await this.#rows()
      .where('due_at', '<=', now)
      .orderBy('due_at')
      .limit(limit)
      .select('id', 'due_at', 'entry');
    const claimed = [];
    for (const { id, due_at, entry } of rows)
      if (
        await this.#rows()
          .where({ id, due_at })
          .update({ due_at: now + CLAIM_MS })
      )
        claimed.push(changeIn({ entry }));
    return claimed;
  }

  /** By id. */
  async scopes(): Promise<Map<string, Scope>> {
    const rows = await this.db<{ id: string; scope: string }>(
      'activity_scopes',
    ).select('id', 'scope');
    return new Map(rows.map(({ id, scope }) => [id, JSON.parse(scope)]));
  }

  async page(selection: Selection, limit: number): Promise<ActivityRecord[]> {
    return (await selectPage(this.db, selection, limit)).map(recordIn);
  }

  /** A resource's newest changes, whoever may see them. */
  async latestChanges(
    address: ResourceAddress,
    selection: Selection = {},
    limit = 20,
  ): Promise<ChangeRecord[]> {
    const resources = [resourceKey(address)];
    const all = { ...selection, resources, types: ['change'] };
    return (await selectPage(this.db, all, limit)).map(changeIn);
  }

  /** Forgets some of what began before a time and has ended. Returns whether there may be more. */
  async purge(before: number): Promise<boolean> {
    const first = v7({ msecs: before, random: new Uint8Array(16), seq: 0 });
    const count = await this.#rows()
      .whereIn(
        'id',
        this.#rows()
          .select('id')
          .where('id', '<', first)
          .where(ended =>
            ended.whereNull('state').orWhereNotIn('state', OPEN_STATES),
          )
          .limit(PURGED_AT_ONCE),
      )
      .delete();
    if (count === PURGED_AT_ONCE) return true;
    await this.db('activity_scopes')
      .where('used_at', '<', Date.now() - DAY_MS)
      .whereNotExists(
        this.#rows().whereRaw('activity.scope = activity_scopes.id'),
      )
      .delete();
    return false;
  }

  async #addScopes(records: ActivityRecord[], rows: Row[]): Promise<void> {
    const scopes = new Map(rows.map(({ scope }, i) => [scope, records[i]]));
    await this.db('activity_scopes')
      .insert(
        // In one order, so that two replicas cannot hold each other up for good.
        [...scopes]
          .sort(([a], [b]) => a.localeCompare(b))
          .map(([id, record]) => ({
            id,
            scope: JSON.stringify(scopeOf(record)),
            used_at: Date.now(),
          })),
      )
      .onConflict('id')
      .merge(['used_at']);
  }

  #rows() {
    return this.db<Row>('activity');
  }
}
