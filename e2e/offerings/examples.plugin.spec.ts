import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refTo, repoPath, untilEstablished } from 'sandbox';
import { parse } from 'yaml';
import { expect, test, unique } from '../harness';
import { previewing } from '../fleet/fixtures';
import { untilListed, untilOffered } from '../security/widgets';
import { DB, LOGIN, loginRef } from './fixtures';

test('rotating makes the old password fail, each time, also for a copy of a rotated database', async ({
  cluster,
  scratch,
  portal,
}) => {
  const database = await scratch.example('dbinstance', {
    rotatedAt: '2020-01-01T00:00:00Z',
  });
  await cluster.untilReady(database);
  const { name } = database.metadata;
  const params = { ...DB, namespace: 'team-a', name };
  const login = () => cluster.secret(`${name}-connection`, 'team-a');
  await cluster.psql(await login(), 'CREATE TABLE kept AS SELECT 7');

  for (const round of ['first', 'second']) {
    const before = await login();
    // The provider compares whole seconds.
    await new Promise(resolve => setTimeout(resolve, 1100));
    const { preview } = await portal.as('team-a-dev').runAction({
      params: { ...params, action: 'rotate-password' },
      body: {},
    });
    expect(preview?.destructive ?? false).toBe(false);
    await expect
      .poll(async () => (await login()).password, { timeout: 90_000 })
      .not.toBe(before.password);
    await expect(cluster.psql(before, 'SELECT 1'), round).rejects.toThrow(
      'password authentication failed',
    );
    expect(await cluster.psql(await login(), 'TABLE kept')).toBe('7');
  }
});

test('a read-only login, reached by an action, can select and cannot write, and goes without a trace', async ({
  cluster,
  scratch,
  portal,
}) => {
  test.slow();
  const [database, other] = await Promise.all([
    scratch.example('dbinstance').then(made => cluster.untilReady(made)),
    scratch.example('dbinstance').then(made => cluster.untilReady(made)),
  ]);
  const team = portal.as('team-a-dev');
  const params = { ...DB, namespace: 'team-a', name: database.metadata.name };
  const loginOf = ({ metadata }) =>
    cluster.secret(`${metadata.name}-connection`, 'team-a');
  const owner = await loginOf(database);
  await cluster.psql(owner, 'CREATE TABLE early AS SELECT 1 AS n');

  const { actions } = await team.getResource({ params });
  const { request } = actions.find(one => one.name === 'add-read-only-login');
  const name = unique('reader');
  const ref = scratch.track(loginRef(name));
  await team.createResource({
    body: { ...params, ...request, name },
  });
  expect((await cluster.untilReady(ref)).spec.team).toBe('team-a');
  await cluster.psql(owner, 'CREATE TABLE late AS SELECT 2 AS n');

  const reader = await cluster.secret(`${name}-login`, 'team-a');
  expect(await cluster.psql(reader, 'TABLE early UNION ALL TABLE late')).toBe(
    '1\n2',
  );
  for (const write of [
    'INSERT INTO early VALUES (3)',
    'DELETE FROM late',
    'DROP TABLE early',
    'CREATE TABLE mine ()',
    'CREATE TEMP TABLE mine ()',
  ])
    await expect(cluster.psql(reader, write), write).rejects.toThrow(
      /permission denied|must be owner/,
    );
  const { database: elsewhere } = await loginOf(other);
  await expect(
    cluster.psql({ ...reader, database: elsewhere }, 'SELECT 1'),
  ).rejects.toThrow('permission denied for database');

  const address = { ...params, ...LOGIN, name };
  await expect
    .poll(async () => (await untilListed(portal, address)).health)
    .toBe('ready');
  expect(await team.previewDeletion({ params })).toMatchObject({
    usedBy: [address],
    blockers: [{ reason: `The read-only login ${name} uses it` }],
  });
  await team.deleteResource({ params: address });
  await cluster.untilGone(ref);
  const roles = `SELECT count(*) FROM pg_roles WHERE rolname = '${reader.username}'`;
  await expect
    .poll(() => cluster.psql(owner, roles), { timeout: 90_000 })
    .toBe('0');
  // Crossplane looks at a Usage that waits for its user every 30 s.
  await expect
    .poll(() => team.previewDeletion({ params }), { timeout: 120_000 })
    .toMatchObject({ blockers: [], dependents: [] });
});

test('a database of the released examples stays valid, and the impact of the new Composition deletes nothing', async ({
  cluster,
  scratch,
  state,
  extraPlugin,
}) => {
  test.skip(
    state.engine !== 'crossplane',
    'The stand-in runs only the examples.',
  );
  // A copy in a group of its own, so that the shared examples stay as they are.
  const group = `${unique('released')}.example.org`;
  const read = (folder: string, file: string) =>
    parse(
      readFileSync(join(folder, `${file}.yaml`), 'utf8')
        .replace(/(?<!logins\.)database\.example\.org/g, group)
        .replaceAll('dbinstance-sql', group),
    );
  const [released, today] = [
    join(__dirname, 'released'),
    repoPath('examples/crossplane/dbinstance'),
  ];
  const offering = `dbinstances.${group}`;
  await scratch.grant([group]);
  await scratch.create(read(released, 'composition'));
  await scratch.create(read(released, 'xrd'));
  await untilEstablished(cluster, offering);
  const plugin = await extraPlugin({ clusters: previewing(state) });
  await untilOffered(plugin.portal, offering);

  const team = plugin.portal.as('team-a-dev');
  const params = { ...DB, offering, namespace: 'team-a', name: unique('old') };
  const spec = { name: 'old_orders', team: 'another-team', size: 50 };
  await team.createResource({ body: { ...params, spec } });
  const type = { apiVersion: `${group}/v1alpha1`, kind: 'DbInstance' };
  const ref = scratch.track(refTo(type, params.name, 'team-a'));
  const { spec: before } = await cluster.untilReady(ref);
  const login = () => cluster.secret(`${params.name}-connection`, 'team-a');
  const first = await login();
  await cluster.psql(first, 'CREATE TABLE kept AS SELECT 7');

  const admin = plugin.portal.as('platform-admin');
  const { id } = await admin.startImpact({
    params: { cluster: 'local' },
    body: { composition: read(today, 'composition') },
  });
  await expect
    .poll(() => admin.getImpact({ params: { cluster: 'local', id } }))
    .toMatchObject({
      state: 'done',
      verdict: 'changes',
      total: 1,
      // The grant gains an annotation, and nothing else changes.
      groups: [
        { destructive: false, parts: [{ action: 'update', kind: 'Grant' }] },
      ],
    });

  for (const file of ['xrd', 'composition'])
    await cluster.apply(read(today, file));
  await cluster.until(
    ref,
    'on the new revision',
    now =>
      now.spec.crossplane.compositionRevisionRef.name !==
      before.crossplane.compositionRevisionRef.name,
  );
  expect(await cluster.psql(first, 'TABLE kept')).toBe('7');
  await expect(async () => {
    await team.createResource({
      query: { dryRun: true, preview: false },
      body: { ...params, name: 'again', spec },
    });
    const action = 'rotate-password';
    await team.runAction({ params: { ...params, action }, body: {} });
  }).toPass();
  await expect
    .poll(async () => (await login()).password, { timeout: 90_000 })
    .not.toBe(first.password);
  expect(await cluster.psql(await login(), 'TABLE kept')).toBe('7');
  await plugin.stop();
});
