import { setTimeout } from 'node:timers/promises';
import {
  resolvePackagePath,
  type DatabaseService,
} from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';

/** The plugin's own database, which holds the history and bookkeeping. */
export async function openDatabase(service: DatabaseService): Promise<Knex> {
  const db = await service.getClient();
  // The released migrations have keys that are longer than MySQL allows.
  const { dialect } = db.client;
  if (dialect !== 'postgresql' && dialect !== 'sqlite3')
    throw new Error(
      `Crossplane Portal needs PostgreSQL or SQLite, and its database is ${dialect === 'mysql' ? 'MySQL' : dialect}. Give it one of those under backend.database.plugin.crossplane-portal.`,
    );
  if (service.migrations?.skip) return db;
  const directory = resolvePackagePath(
    '@crossplane-portal/plugin-crossplane-portal-backend',
    'migrations',
  );
  const migrate = () => db.migrate.latest({ directory });
  // The first replicas race to create the table that holds the migration lock.
  await migrate().catch(() => setTimeout(2000).then(migrate));
  return db;
}
