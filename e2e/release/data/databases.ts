import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import {
  ensureTools,
  Fields,
  startPostgres,
  State,
  Supervisor,
  withPostgres,
} from 'sandbox';
import { unique } from '../../harness';

export const DATABASE_KINDS = ['sqlite', 'postgres'] as const;
export type DatabaseKind = (typeof DATABASE_KINDS)[number];

/** Which tables of each plugin's database are the portal's. Backstage answers for its own. */
const TABLES = {
  'crossplane-portal': { include: '*', exclude: 'backstage_*' },
  catalog: { include: 'crossplane_portal_*', exclude: 'backstage_*' },
};
export type Plugin = keyof typeof TABLES;
export const PLUGINS = Object.keys(TABLES) as Plugin[];

/** An empty database for each plugin in which the portal stores something. */
export interface Databases {
  /** For `backend.database`. */
  config: Fields;
  run(plugin: Plugin, sql: string): Promise<void>;
  dump(plugin: Plugin): string;
}

function dumpSqlite(db: DatabaseSync, plugin: Plugin): string[] {
  const { include, exclude } = TABLES[plugin];
  const definitions = db
    .prepare(
      `SELECT type, name, sql FROM sqlite_master
       WHERE tbl_name GLOB ? AND tbl_name NOT GLOB ? AND name NOT GLOB 'sqlite_*'`,
    )
    .all(include, exclude);
  return definitions.flatMap(({ type, name, sql }) => {
    if (type !== 'table') return [`${sql};`];
    const values = db
      .prepare('SELECT name FROM pragma_table_info(?)')
      .all(name)
      .map(column => `quote("${column.name}")`)
      .join(` || ', ' || `);
    const rows = db.prepare(`SELECT ${values} AS list FROM "${name}"`).all();
    return [
      `${sql};`,
      ...rows.map(({ list }) => `INSERT INTO ${name} VALUES (${list});`),
    ];
  });
}

function sqlite(state: State): Databases {
  const directory = join(state.binDir, '..', unique('backend'), 'database');
  mkdirSync(directory, { recursive: true });
  function using<T>(plugin: Plugin, work: (db: DatabaseSync) => T): T {
    const db = new DatabaseSync(join(directory, `${plugin}.sqlite`));
    try {
      return work(db);
    } finally {
      db.close();
    }
  }
  return {
    config: { connection: { directory } },
    run: async (plugin, sql) => using(plugin, db => db.exec(sql)),
    dump: plugin =>
      `${using(plugin, db => dumpSqlite(db, plugin)).join('\n')}\n`,
  };
}

async function postgres(
  state: State,
  supervisor: Supervisor,
): Promise<Databases> {
  const tools = await ensureTools(supervisor, () => {});
  const login = state.postgres ?? (await startPostgres(supervisor, tools));
  const prefix = unique('release');
  const loginTo = (plugin: Plugin) => ({
    ...login,
    database: `${prefix}-${plugin}`,
  });
  for (const plugin of PLUGINS)
    await withPostgres(login, client =>
      client.query(`CREATE DATABASE "${loginTo(plugin).database}"`),
    );

  return {
    config: {
      plugin: Object.fromEntries(
        PLUGINS.map(plugin => [
          plugin,
          { client: 'pg', ensureExists: false, connection: loginTo(plugin) },
        ]),
      ),
    },
    async run(plugin, sql) {
      await withPostgres(loginTo(plugin), client => client.query(sql));
    },
    dump(plugin) {
      const { host, port, user, password, database } = loginTo(plugin);
      const { include, exclude } = TABLES[plugin];
      const dump = execFileSync(
        join(dirname(realpathSync(tools.postgres)), 'pg_dump'),
        [
          ...['--inserts', '--no-owner', '--no-privileges'],
          ...[`--table=public.${include}`, `--exclude-table=${exclude}`],
          ...[`--host=${host}`, `--port=${port}`, `--username=${user}`],
          database,
        ],
        { env: { ...process.env, PGPASSWORD: password }, encoding: 'utf8' },
      );
      // A line that starts with a backslash is for psql, and no SQL.
      return dump.replace(/^(--.*|\\.*|)\n/gm, '');
    },
  };
}

export async function emptyDatabases(
  kind: DatabaseKind,
  { state, supervisor }: { state: State; supervisor: Supervisor },
): Promise<Databases> {
  return kind === 'sqlite' ? sqlite(state) : postgres(state, supervisor);
}
