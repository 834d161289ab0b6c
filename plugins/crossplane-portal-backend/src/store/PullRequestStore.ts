/*
 * The portal's pull requests, one row for each resource. The host and the
 * cluster hold the truth; a row says only what was last seen of them.
 */
import {
  jsonObject,
  pullRequest,
  resourceAddress,
  resourceKey,
  type PullRequest,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import { z } from 'zod';

const storedRequest = z.object({
  address: resourceAddress,
  action: pullRequest.shape.action,
  repository: z.string(),
  base: z.string(),
  number: z.number(),
  /** The same for two sendings of one request. */
  fingerprint: z.string(),
  requester: z.string(),
  requestId: z.string().optional(),
  createdAt: z.string(),
  /** For a create: what was asked for, which holds no password. */
  manifest: jsonObject.optional(),
  /** For an edit or a delete: the object that it is about. */
  uid: z.string().optional(),
  /** For an edit that will show in the cluster: its fields, and a digest of their old values. */
  awaited: z
    .object({ paths: z.array(z.array(z.string())), digest: z.string() })
    .optional(),
});

interface Row {
  resource: string;
  url: string;
  /** `applied` means that the cluster has the change. Such a request is kept only to answer a repeat. */
  state: 'open' | 'merged' | 'closed' | 'applied';
  since: number;
  request: string;
}

/** A pull request of ours. The database holds it in this shape, so fields can only be added. */
export type PullRequestRecord = z.infer<typeof storedRequest> &
  Pick<Row, 'url' | 'state'>;

const DAY_MS = 86_400_000;
const KEPT_MS = { closed: DAY_MS, applied: DAY_MS, merged: 7 * DAY_MS };

function fromRow({ url, state, request }: Row): PullRequestRecord {
  return { ...storedRequest.parse(JSON.parse(request)), url, state };
}

/** The latest pull request of each resource, shared by all replicas. */
export class PullRequestStore {
  constructor(private readonly db: Knex) {}

  async get(address: ResourceAddress): Promise<PullRequestRecord | undefined> {
    const row = await this.#rows()
      .where({ resource: resourceKey(address) })
      .first();
    return row && fromRow(row);
  }

  async pending(): Promise<PullRequestRecord[]> {
    return (await this.#rows().whereNot({ state: 'applied' })).map(fromRow);
  }

  async put({ url, state, ...request }: PullRequestRecord): Promise<void> {
    await this.#rows()
      .insert({
        resource: resourceKey(request.address),
        url,
        state,
        since: Date.now(),
        request: JSON.stringify(request),
      })
      .onConflict('resource')
      .merge();
  }

  /** Does nothing if a newer request or state has taken its place meanwhile. */
  async advance(from: PullRequestRecord, state: Row['state']): Promise<void> {
    if (state === from.state) return;
    await this.#rows()
      .where({
        resource: resourceKey(from.address),
        url: from.url,
        state: from.state,
      })
      .update({ state, since: Date.now() });
  }

  async forgetOld(): Promise<void> {
    for (const state of ['closed', 'applied', 'merged'] as const) {
      await this.#rows()
        .where({ state })
        .where('since', '<', Date.now() - KEPT_MS[state])
        .delete();
    }
  }

  #rows() {
    return this.db<Row>('pull_requests');
  }
}

/** What replies say of it. */
export function pullRequestOf({
  url,
  action,
  state,
}: PullRequestRecord): PullRequest {
  return { url, action, state: state === 'applied' ? 'merged' : state };
}
