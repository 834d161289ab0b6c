/*
 * Impacts, with a row for each of their resources. A result is stored as it
 * comes, so an impact goes on from there after a restart, and no replica holds
 * more than a page of previews.
 */
import {
  effect,
  impactResource,
  impactSummary,
  jsonObject,
  preview,
  type Effect,
  type ImpactResource,
  type ImpactSummary,
  type JsonObject,
  type Preview,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import { z } from 'zod';
import { batchesOf } from '../batches';

const KEPT_MS = 7 * 86_400_000;
const LISTED = 50;
const PAGE = 200;

const storedRequest = impactSummary
  .pick({
    composition: true,
    revision: true,
    rollback: true,
    requestedBy: true,
    total: true,
  })
  .extend({ gaps: z.array(z.string()) });

export type ImpactRecord = ImpactSummary &
  z.infer<typeof storedRequest> & { cluster: string };

/** `to` is the revision that it would get, unless that is the posted one. */
const storedResource = impactResource.extend({ to: z.string().optional() });
export type ImpactSubject = z.infer<typeof storedResource>;

export type ImpactResult =
  | { type: 'gone' }
  | { type: 'unchanged'; preview: Preview }
  | { type: 'group'; preview: Preview; id: string; effect: Effect };

interface Row extends Pick<ImpactRecord, 'id' | 'cluster' | 'offering'> {
  state: ImpactRecord['state'];
  created_at: number;
  ended_at: number | null;
  request: string;
  candidate: string | null;
}

interface ResourceRow {
  impact: string;
  position: number;
  name: string;
  resource: string;
  outcome: string | null;
  effect: string | null;
  preview: string | null;
}

const COLUMNS = [
  'id',
  'cluster',
  'offering',
  'state',
  'created_at',
  'ended_at',
  'request',
] as const;

const timeOf = (millis: number) => new Date(Number(millis)).toISOString();
const nameOf = (address: Pick<ResourceAddress, 'namespace' | 'name'>) =>
  `${address.namespace}/${address.name}`;
const subjectIn = ({ resource }: Pick<ResourceRow, 'resource'>) =>
  storedResource.parse(JSON.parse(resource));

function fromRow(row: Omit<Row, 'candidate'>): ImpactRecord {
  const { request, created_at: created, ended_at: ended, ...rest } = row;
  return {
    ...storedRequest.parse(JSON.parse(request)),
    ...rest,
    createdAt: timeOf(created),
    endedAt: ended ? timeOf(ended) : undefined,
  };
}

export class ImpactStore {
  constructor(private readonly db: Knex) {}

  async add(
    record: ImpactRecord,
    subjects: ImpactSubject[],
    candidate?: JsonObject,
  ): Promise<void> {
    const { id, cluster, offering, state, createdAt } = record;
    const rows = subjects.map((subject, position) => ({
      impact: id,
      position,
      name: nameOf(subject),
      resource: JSON.stringify(subject),
    }));
    await this.db.transaction(async db => {
      await db<Row>('impacts').insert({
        id,
        cluster,
        offering,
        state,
        created_at: Date.parse(createdAt),
        request: JSON.stringify(storedRequest.parse(record)),
        candidate: candidate ? JSON.stringify(candidate) : null,
      });
      for (const batch of batchesOf(rows))
        await db<ResourceRow>('impact_resources').insert(batch);
    });
  }

  async get(id: string): Promise<ImpactRecord | undefined> {
    const row = await this.#impacts()
      .where({ id })
      .first(...COLUMNS);
    return row && fromRow(row);
  }

  /** Newest first. */
  async list(where: {
    cluster: string;
    offering?: string;
  }): Promise<ImpactRecord[]> {
    const { cluster, offering } = where;
    const rows = await this.#impacts()
      .where({ cluster, ...(offering && { offering }) })
      .orderBy('created_at', 'desc')
      .limit(LISTED)
      .select(...COLUMNS);
    return rows.map(fromRow);
  }

  running(): Promise<Pick<Row, 'id' | 'cluster'>[]> {
    return this.#impacts().where({ state: 'running' }).select('id', 'cluster');
  }

  async candidateOf(id: string): Promise<JsonObject | undefined> {
    const row = await this.#impacts().where({ id }).first('candidate');
    return row?.candidate
      ? jsonObject.parse(JSON.parse(row.candidate))
      : undefined;
  }

  /** Those that have no result yet, read a page at a time. */
  async *waiting(
    impact: string,
  ): AsyncGenerator<{ position: number; subject: ImpactSubject }> {
    for (let after = -1; ;) {
      const rows = await this.#resources()
        .where({ impact, outcome: null })
        .where('position', '>', after)
        .orderBy('position')
        .limit(PAGE)
        .select('position', 'resource');
      if (!rows.length) return;
      for (const row of rows) {
        after = row.position;
        yield { position: after, subject: subjectIn(row) };
      }
    }
  }

  /** False if the impact has ended, and then nothing is stored. */
  async record(
    impact: string,
    position: number,
    resource: ImpactResource,
    result: ImpactResult,
  ): Promise<boolean> {
    const updated = await this.#resources()
      .where({ impact, position })
      .whereExists(this.#impacts().where({ id: impact, state: 'running' }))
      .update({
        resource: JSON.stringify(resource),
        outcome: result.type === 'group' ? result.id : result.type,
        effect: result.type === 'group' ? JSON.stringify(result.effect) : null,
        preview: result.type === 'gone' ? null : JSON.stringify(result.preview),
      });
    return updated > 0;
  }

  /** False if it had ended already. What was posted is not kept. */
  async end(id: string, state: 'done' | 'cancelled'): Promise<boolean> {
    const ended = await this.#impacts()
      .where({ id, state: 'running' })
      .update({ state, ended_at: Date.now(), candidate: null });
    return ended > 0;
  }

  /** The resources that are through, without their previews, and the effect of each group. */
  async resultsOf(impact: string) {
    const rows = await this.#resources()
      .where({ impact })
      .whereNotNull('outcome')
      .orderBy('position')
      .select('resource', 'outcome');
    // Read second, so that it has every group that a row names.
    const groups = await this.#resources()
      .where({ impact })
      .whereNotNull('effect')
      .distinct('outcome', 'effect');
    return {
      resources: rows.map(row => ({
        resource: impactResource.parse(JSON.parse(row.resource)),
        outcome: String(row.outcome),
      })),
      effects: new Map(
        groups.map(row => [
          String(row.outcome),
          effect.parse(JSON.parse(String(row.effect))),
        ]),
      ),
    };
  }

  async previewOf(
    impact: string,
    address: Pick<ResourceAddress, 'namespace' | 'name'>,
  ): Promise<{ resource: ImpactResource; preview: Preview } | undefined> {
    const row = await this.#resources()
      .where({ impact, name: nameOf(address) })
      .first('resource', 'preview');
    return row?.preview
      ? {
          resource: impactResource.parse(JSON.parse(row.resource)),
          preview: preview.parse(JSON.parse(row.preview)),
        }
      : undefined;
  }

  /** Also ends one that nobody could run, as when its cluster has left the config. */
  async forgetOld(now: number): Promise<void> {
    const old = () => this.#impacts().where('created_at', '<', now - KEPT_MS);
    await this.#resources().whereIn('impact', old().select('id')).delete();
    await old().delete();
  }

  #impacts() {
    return this.db<Row>('impacts');
  }

  #resources() {
    return this.db<ResourceRow>('impact_resources');
  }
}
