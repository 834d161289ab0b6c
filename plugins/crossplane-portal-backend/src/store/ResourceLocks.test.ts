import { setImmediate as nextTurn } from 'node:timers/promises';
import knex from 'knex';
import { openDatabase } from './database';
import { ResourceLocks } from './ResourceLocks';

const addressOf = name => ({
  cluster: 'prod',
  offering: 'dbs.example.org',
  namespace: 'team-a',
  name,
});

let db;
beforeEach(async () => {
  db = knex({
    client: 'better-sqlite3',
    connection: ':memory:',
    useNullAsDefault: true,
  });
  await openDatabase({ getClient: async () => db });
}, 120_000);
afterEach(() => db.destroy());

it('lets replicas work on one resource only in turn', async () => {
  const steps: string[] = [];
  await Promise.all(
    [1, 2, 3].map(() =>
      new ResourceLocks(db).exclusively(addressOf('db'), async () => {
        steps.push('start');
        await nextTurn();
        steps.push('end');
      }),
    ),
  );
  expect(steps.join()).toBe('start,end,start,end,start,end');
});

it('does not hold up another resource', async () => {
  const locks = new ResourceLocks(db);
  const result = await locks.exclusively(addressOf('db'), () =>
    locks.exclusively(addressOf('other'), async () => 'done'),
  );
  expect(result).toBe('done');
});

it('takes over the lock of a replica that died, and frees its own after a failure', async () => {
  await db('pull_request_locks').insert({
    resource: 'prod/dbs.example.org/team-a/db',
    holder: 'dead',
    expires_at: Date.now() - 1,
  });
  const failing = () => Promise.reject(new Error('refused'));
  await expect(
    new ResourceLocks(db).exclusively(addressOf('db'), failing),
  ).rejects.toThrow('refused');
  expect(await db('pull_request_locks')).toEqual([]);
});
