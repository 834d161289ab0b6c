import type { Knex } from 'knex';

/** When a table first heard of each cluster, which for a new one is `now`. */
export async function firstSeen(
  db: Knex,
  table: string,
  clusters: string[],
  now: number,
): Promise<Map<string, number>> {
  const rows = () => db<{ cluster: string; since: number | string }>(table);
  await rows()
    .insert(clusters.map(cluster => ({ cluster, since: now })))
    .onConflict('cluster')
    .ignore();
  return new Map((await rows()).map(row => [row.cluster, Number(row.since)]));
}
