import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import knex from 'knex';
import { ensureTools, startPostgres, withPostgres } from 'sandbox';
/* eslint-disable @backstage/no-relative-monorepo-imports -- making a million changes through the API would take hours */
import {
  entryAbout,
  newChange,
} from '../../../plugins/crossplane-portal-backend/src/model/history/records';
import { ActivityStore } from '../../../plugins/crossplane-portal-backend/src/store/activity/ActivityStore';
/* eslint-enable @backstage/no-relative-monorepo-imports */
import { expect, unique } from '../../harness';
import { median, record, timed } from '../measure';
import { RUN_DIR } from '../rig/cache';
import { range } from '../rig/objects';
import { count, scaled } from '../scale';
import { NAMESPACES, OFFERING, Rig, test } from './fixtures';

const SIZES = [10_000, scaled(1_000_000, 20_000)];
const TEAMS = 100;
const ROUNDS = 100;
const BATCH = 5000;
const OWN = {
  cluster: 'local',
  offering: OFFERING,
  namespace: NAMESPACES.direct,
};

/** The first 120 are of team-a, which then makes no more, so that its page lies behind all the others. */
function changeNumbered(i: number, start: number) {
  const subject =
    i < 120
      ? { ...OWN, name: `r${i % 2}`, owners: ['group:default/team-a'] }
      : {
          ...OWN,
          namespace: `n${i % TEAMS}`,
          name: `r${i % 9973}`,
          owners: [`group:default/n${i % TEAMS}`],
        };
  const uid = `${subject.namespace}-${subject.name}`;
  return newChange(entryAbout({ ...subject, uid, kind: 'Widget' }, start + i), {
    action: 'edit',
    state: i % 50 === 49 && i < 10_000 ? 'rejected' : 'applied',
    origin: 'portal',
    requestedBy: 'user:default/someone',
    reason: 'It is full',
    diff: [{ path: ['spec', 'size'], before: i, after: i + 1 }],
  });
}

async function withHistory(rig: Rig, size: number, database, direct) {
  const plugin = await rig.start({}, database);
  const db = knex({ ...direct, useNullAsDefault: true });
  const start = Date.now() - size;
  for (let from = 0; from < size; from += BATCH) {
    await db.transaction(transaction =>
      new ActivityStore(transaction).add(
        ...range(BATCH).map(i => changeNumbered(from + i, start)),
      ),
    );
    // SQLite never yields, so the client would not see its idle connections close.
    await nextTurn();
  }
  // As PostgreSQL does by itself after a while. Nothing does it for SQLite.
  if (direct.client === 'pg') await db.raw('vacuum analyze');
  await db.destroy();
  return plugin;
}

const PAGES = {
  'all teams': portal => portal.as('platform-admin').listChanges(),
  'one team': portal => portal.as('team-a-dev').listChanges(),
  'one resource': portal =>
    portal.as('team-a-dev').getHistory({ params: { ...OWN, name: 'r0' } }),
  'one state': portal =>
    portal.as('platform-admin').listChanges({ query: { state: 'rejected' } }),
};

async function compare(kind: string, plugins) {
  for (const [name, read] of Object.entries(PAGES)) {
    const times = plugins.map(() => []);
    for (let round = 0; round < ROUNDS; round++)
      for (const [i, { portal }] of plugins.entries())
        times[i].push(
          await timed(async () =>
            expect((await read(portal)).items).toHaveLength(50),
          ),
        );
    const [baseline, subject] = SIZES.map((size, i) => ({
      name: `${count(size)} changes`,
      value: median(times[i]),
    }));
    record({
      name: `A page of the history of ${name} on ${kind}, median`,
      subject,
      baseline,
      unit: 'ms',
      target: { ratio: 2 },
    });
  }
  await Promise.all(plugins.map(plugin => plugin.stop()));
}

test('a page of a long history on PostgreSQL', async ({ rig }) => {
  const { supervisor } = rig;
  const tools = await ensureTools(supervisor, console.log);
  const server = await startPostgres(supervisor, tools);
  const plugins = [];
  for (const size of SIZES) {
    const database = `history_${size}`;
    await withPostgres(server, one => one.query(`CREATE DATABASE ${database}`));
    const direct = { client: 'pg', connection: { ...server, database } };
    const config = { ...direct, ensureExists: false };
    plugins.push(await withHistory(rig, size, config, direct));
  }
  await compare('PostgreSQL', plugins);
});

test('a page of a long history on SQLite', async ({ rig }) => {
  const plugins = [];
  for (const size of SIZES) {
    const directory = join(RUN_DIR, unique('history'));
    const filename = join(directory, 'crossplane-portal.sqlite');
    const direct = { client: 'better-sqlite3', connection: { filename } };
    plugins.push(
      await withHistory(rig, size, { connection: { directory } }, direct),
    );
  }
  await compare('SQLite', plugins);
});
