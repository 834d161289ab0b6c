/*
 * The portal's pull requests, one row for each resource. The host and the
 * cluster hold the truth; a row says only what was last seen of them.
 */
import {
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import {
  storedDraft,
  storedRequest,
  type Findings,
  type PullRequestRecord,
  type StoredDraft,
} from './pullRequestRecord';

interface Row extends Pick<PullRequestRecord, 'url' | 'state'> {
  resource: string;
  since: number;
  request: string;
  draft: string | null;
}

/** Without the draft, which can be large, since every replica reads these every few seconds. */
const LISTED = ['url', 'state', 'request'] as const;

const DAY_MS = 86_400_000;
const KEPT_MS = { closed: DAY_MS, applied: DAY_MS, merged: 7 * DAY_MS };

function fromRow({
  url,
  state,
  request,
}: Pick<Row, (typeof LISTED)[number]>): PullRequestRecord {
  return { ...storedRequest.parse(JSON.parse(request)), url, state };
}

/** The latest pull request of each resource, shared by all replicas. */
export class PullRequestStore {
  constructor(private readonly db: Knex) {}

  async get(address: ResourceAddress): Promise<PullRequestRecord | undefined> {
    const row = await this.#rows()
      .where({ resource: resourceKey(address) })
      .first(...LISTED);
    return row && fromRow(row);
  }

  async pending(): Promise<PullRequestRecord[]> {
    return (
      await this.#rows()
        .whereNot({ state: 'applied' })
        .orderBy(['since', 'resource'])
        .select(...LISTED)
    ).map(fromRow);
  }

  async put(
    { url, state, ...request }: PullRequestRecord,
    draft?: StoredDraft,
  ): Promise<void> {
    await this.#rows()
      .insert({
        resource: resourceKey(request.address),
        url,
        state,
        since: Date.now(),
        request: JSON.stringify(request),
        draft: draft ? JSON.stringify({ ...draft, url }) : null,
      })
      .onConflict('resource')
      .merge();
  }

  /** All or none. */
  putAll(
    all: { record: PullRequestRecord; draft: StoredDraft }[],
  ): Promise<void> {
    return this.db.transaction(async db => {
      const store = new PullRequestStore(db);
      for (const { record, draft } of all) await store.put(record, draft);
    });
  }

  /** Does nothing if a newer request or state has taken its place meanwhile. */
  async advance(from: PullRequestRecord, state: Row['state']): Promise<void> {
    if (state === from.state) return;
    const moved = await this.#rowOf(from)
      .where({ state: from.state })
      .update({ state, since: Date.now() });
    if (moved && from.dismissed)
      await this.amend(from, { dismissed: undefined });
  }

  /** Sets these findings and keeps the rest, whoever else is writing. Does nothing if a newer request has taken its place. */
  async amend(record: PullRequestRecord, findings: Findings): Promise<void> {
    for (;;) {
      const row = await this.#rowOf(record).first('request');
      if (!row) return;
      const request = JSON.stringify({
        ...JSON.parse(row.request),
        ...findings,
      });
      if (request === row.request) return;
      if (await this.#rowOf(record).where(row).update({ request })) return;
    }
  }

  async draftOf(record: PullRequestRecord): Promise<StoredDraft | undefined> {
    const row = await this.#rowOf(record).first('draft');
    const stored = row?.draft && JSON.parse(row.draft);
    // A replica of an earlier release replaces a request and leaves its draft.
    return stored?.url === record.url ? storedDraft.parse(stored) : undefined;
  }

  /** For the holder of the resource's lock. */
  async putDraft(record: PullRequestRecord, draft: StoredDraft): Promise<void> {
    await this.#rowOf(record).update({
      draft: JSON.stringify({ ...draft, url: record.url }),
    });
  }

  async forgetOld(): Promise<void> {
    for (const state of ['closed', 'applied', 'merged'] as const) {
      await this.#rows()
        .where({ state })
        .where('since', '<', Date.now() - KEPT_MS[state])
        .delete();
    }
  }

  #rowOf({ address, url }: PullRequestRecord) {
    return this.#rows().where({ resource: resourceKey(address), url });
  }

  #rows() {
    return this.db<Row>('pull_requests');
  }
}
