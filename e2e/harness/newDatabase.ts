import { State, withPostgres } from 'sandbox';
import { unique } from './Cluster';

/** Makes an empty PostgreSQL database for replicas to share, and gives a plugin's config for it. */
export async function newDatabase({ postgres }: State, prefix: string) {
  const database = unique(prefix).replace('-', '_');
  await withPostgres(postgres, client =>
    client.query(`CREATE DATABASE ${database}`),
  );
  const connection = { ...postgres, database };
  return { client: 'pg', ensureExists: false, connection };
}
