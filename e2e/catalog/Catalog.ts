import { expect, Portal } from '../harness';

export interface Entity {
  metadata: {
    name: string;
    uid: string;
    title?: string;
    description?: string;
    etag: string;
    labels: Record<string, string>;
    annotations: Record<string, string>;
    links: { url: string }[];
  };
  spec: Record<string, unknown>;
  relations: { type: string; targetRef: string }[];
}

export const label = (entity: Entity | undefined, name: string) =>
  entity?.metadata.labels[`crossplane-portal.io/${name}`];

/** A catalog, read through its own API. */
export class Catalog {
  constructor(private readonly portal: Portal) {}

  async query(filter: string): Promise<Entity[]> {
    const search = new URLSearchParams({ filter, limit: '500' });
    const reply = await this.portal.fetch(
      'service',
      `/api/catalog/entities/by-query?${search}`,
    );
    if (!reply.ok) throw new Error(`The catalog answered ${reply.status}`);
    return (await reply.json()).items;
  }

  async resource(key: string): Promise<Entity | undefined> {
    return (
      await this.query(
        `metadata.annotations.crossplane-portal.io/resource=${key}`,
      )
    )[0];
  }

  /** `scope` is cluster/offering. */
  ofOffering(kind: string, scope: string): Promise<Entity[]> {
    return this.query(
      `kind=${kind},metadata.annotations.crossplane-portal.io/offering=${scope}`,
    );
  }

  async untilLabel(key: string, name: string, value: string): Promise<Entity> {
    let entity: Entity | undefined;
    await expect
      .poll(async () => label((entity = await this.resource(key)), name), {
        message: `${name} of ${key}`,
        intervals: [200],
      })
      .toBe(value);
    return entity!;
  }

  async untilGone(key: string): Promise<void> {
    await expect
      .poll(() => this.resource(key), { intervals: [200] })
      .toBeUndefined();
  }

  async untilOffered(kind: 'API' | 'Template', scope: string): Promise<Entity> {
    await expect
      .poll(() => this.ofOffering(kind, scope), { intervals: [200] })
      .toHaveLength(1);
    return (await this.ofOffering(kind, scope))[0];
  }
}
