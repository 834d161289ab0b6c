import { refTo } from 'sandbox';
import { parse } from 'yaml';
import { expect, test, unique } from '../harness';
import { Tasks } from './Tasks';

const DB = {
  cluster: 'local',
  offering: 'dbinstances.database.example.org',
  namespace: 'team-a',
};
const TYPE = {
  apiVersion: 'database.example.org/v1alpha1',
  kind: 'DbInstance',
};
const keyOf = (name: string) => `local/${DB.offering}/team-a/${name}`;
const step = (id: string, input: object) => ({
  id,
  name: id,
  action: `crossplane-portal:resource:${id}`,
  input,
});
const STUCK = {
  crossplane: { compositionRef: { name: 'no-such-composition' } },
};

test('a dry run checks every step, writes the manifest and changes nothing', async ({
  portal,
  cluster,
  scratch,
}) => {
  const tasks = new Tasks(portal, 'team-a-dev');
  const existing = await scratch.example('dbinstance');
  const resource = keyOf(existing.metadata.name);
  const request = {
    ...DB,
    name: unique('dry'),
    spec: { name: 'no', team: '012' },
  };
  const { files, output, log } = await tasks.dryRun(
    [
      step('create', request),
      step('wait', { resource: '${{ steps.create.output.resource }}' }),
      step('manifest', { ...request, path: 'deploy/db.yaml' }),
      step('update', { resource, spec: { size: 90 } }),
      step('delete', { resource }),
    ],
    { ref: '${{ steps.wait.output.entityRef }}' },
  );
  expect(output.ref).toMatch(`resource:default/${request.name}-`);
  expect(parse(files['deploy/db.yaml'], { version: '1.1' })).toMatchObject({
    ...TYPE,
    spec: request.spec,
  });
  expect(log).toContain('This would delete');
  expect(
    await cluster.find(refTo(TYPE, request.name, 'team-a')),
  ).toBeUndefined();
  const after = await cluster.get(existing);
  expect([after.spec.size, after.metadata.deletionTimestamp]).toEqual([
    50,
    undefined,
  ]);

  await expect(
    tasks.dryRun([
      step('create', { ...request, spec: { ...request.spec, size: 600 } }),
    ]),
  ).rejects.toThrow('spec.size');
  await expect(
    tasks.dryRun([step('manifest', { ...request, path: '../db.yaml' })]),
  ).rejects.toThrow('outside');
  await expect(
    new Tasks(portal, 'team-b-dev').dryRun([step('delete', { resource })]),
  ).rejects.toThrow('You may not');
});

test('a wait that runs out fails with the cause, and a retry goes on from there', async ({
  portal,
  cluster,
  scratch,
}) => {
  const tasks = new Tasks(portal, 'team-a-dev');
  const db = await scratch.example('dbinstance', STUCK);
  const database = keyOf(db.metadata.name);
  await cluster.until(db, 'stuck', ({ status }) =>
    JSON.stringify(status ?? '').includes('ReconcileError'),
  );

  const failed = await tasks.finished(
    await tasks.start('resize-database', {
      database,
      size: 60,
      timeoutSeconds: 4,
    }),
  );
  expect(failed).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(
      /not ready after 4 seconds: it is failing.*composition/is,
    ),
  });

  const task = await tasks.start('resize-database', { database, size: 70 });
  await expect.poll(() => tasks.log(task)).toContain('is failing');
  await tasks.act(task, 'cancel');
  await expect.poll(() => tasks.log(task)).toContain('Stopped waiting');
  await tasks.finished(task);

  await cluster.patch(db, {
    spec: {
      size: 75,
      crossplane: { compositionRef: { name: 'dbinstance-sql' } },
    },
  });
  await tasks.act(task, 'retry');
  await expect
    .poll(async () => (await tasks.finished(task)).status)
    .toBe('completed');
  expect((await cluster.get(db)).spec.size).toBe(75);
});

test('the retire example deletes and waits, and only for the owners', async ({
  portal,
  cluster,
  scratch,
}) => {
  const db = await scratch.example('dbinstance');
  const values = { database: keyOf(db.metadata.name) };
  const theirs = new Tasks(portal, 'team-b-dev');
  expect(
    (await theirs.finished(await theirs.start('retire-database', values)))
      .error,
  ).toContain('You may not');
  expect((await cluster.get(db)).metadata.deletionTimestamp).toBeUndefined();

  const ours = new Tasks(portal, 'team-a-dev');
  expect(
    (await ours.finished(await ours.start('retire-database', values))).status,
  ).toBe('completed');
  expect(await cluster.find(db)).toBeUndefined();
  expect(
    await ours.finished(await ours.start('retire-database', values)),
  ).toMatchObject({
    status: 'completed',
    log: expect.stringContaining('nothing to delete'),
  });
});

test('only a reader can grant a task access, and only the scaffolder can use that', async ({
  portal,
}) => {
  const params = { ...DB, name: 'orders', task: unique('task') };
  await expect(
    portal.as('team-b-dev').grantTask({ params }),
  ).rejects.toMatchObject({ status: 403 });
  await expect(
    portal.as('service').grantTask({ params }),
  ).rejects.toMatchObject({ status: 403 });
  await portal.as('team-a-dev').grantTask({ params });
  for (const caller of ['team-a-dev', 'team-b-dev', 'service']) {
    await expect(
      portal.as(caller).getTaskProgress({ params }),
    ).rejects.toMatchObject({ status: 403 });
  }
});

test('a task reports its change, and waits through the approval', async ({
  portal,
  cluster,
  scratch,
}) => {
  const tasks = new Tasks(portal, 'team-a-dev');
  const admin = portal.as('platform-admin');
  const db = await scratch.example('dbinstance', { flavor: 'medium' });
  await cluster.untilReady(db);
  async function resize(size: number, decide) {
    const values = { database: keyOf(db.metadata.name), size, reason: 'Full' };
    const task = await tasks.start('resize-database', values);
    await expect.poll(() => tasks.log(task)).toContain('is awaiting approval');
    const query = { name: db.metadata.name, awaitingMe: true };
    const [{ id, reason }] = (await admin.listChanges({ query })).items;
    expect(reason).toBe('Full');
    expect(await tasks.log(task)).toContain(`/changes/${id}`);
    await decide({ params: { id }, body: {} });
    return tasks.finished(task);
  }

  expect(await resize(260, admin.rejectChange)).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('has a change that is rejected'),
  });
  expect((await resize(250, admin.approveChange)).status).toBe('completed');
  expect((await cluster.get(db)).spec.size).toBe(250);
});

test("a step runs one of the offering's actions, with its inputs", async ({
  portal,
  cluster,
  scratch,
}) => {
  const database = await scratch.example('dbinstance');
  await cluster.untilReady(database);
  const tasks = new Tasks(portal, 'team-a-dev');
  const resource = keyOf(database.metadata.name);
  const grow = (amount: number) =>
    tasks.dryRun([
      step('action', { resource, action: 'add-storage', inputs: { amount } }),
    ]);
  expect((await grow(10)).log).toContain('The cluster would accept this');
  await expect(grow(1)).rejects.toThrow('inputs.amount: Must be at least 10.');

  const task = await tasks.start('rotate-password', { database: resource });
  expect((await tasks.finished(task)).status).toBe('completed');
  expect((await cluster.get(database)).spec).toMatchObject({
    size: 50,
    rotatedAt: expect.any(String),
  });
});
