import { mockServices, TestDatabases } from '@backstage/backend-test-utils';
import { openDatabase } from './database';
import { TaskGrants } from './TaskGrants';

jest.setTimeout(60_000);
const databases = TestDatabases.create({ ids: ['SQLITE_3'] });
const standing = {
  kind: 'user',
  ref: 'user:default/team-a-dev',
  claims: ['group:default/team-a'],
  decisions: {},
};

afterEach(() => jest.restoreAllMocks());

it('holds for one task and one resource, keeps no token, and ends', async () => {
  const db = await openDatabase(
    mockServices.database({ knex: await databases.init('SQLITE_3') }),
  );
  const grants = new TaskGrants(db);
  const end = await grants.add('task', 'db', {
    ...standing,
    credentials: { token: 'secret' },
  });
  expect(await grants.find('task', 'db')).toEqual(standing);
  expect([
    await grants.find('other', 'db'),
    await grants.find('task', 'other'),
  ]).toEqual([undefined, undefined]);

  jest.spyOn(Date, 'now').mockReturnValue(end.getTime() + 1);
  expect(await grants.find('task', 'db')).toBeUndefined();
  await grants.add('next', 'db', standing);
  expect(await db('task_grants').pluck('task')).toEqual(['next']);
});
