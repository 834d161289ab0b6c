import { eventually, expect, test, verdicts } from './objects';

async function loginOf(objects, xr) {
  const { name, namespace } = (await objects.ready(xr)).metadata;
  return (await objects.secret(`${name}-connection`, namespace)).values;
}

test('two teams that choose the same names get databases closed to each other', async ({
  objects,
  cluster,
  scratch,
}) => {
  const first = await scratch.example('dbinstance', { name: 'pg-orders' });
  const { apiVersion, kind, metadata, spec } = first;
  const xrs = [
    first,
    await scratch.create({
      apiVersion,
      kind,
      metadata: { name: metadata.name, namespace: 'team-b' },
      spec,
    }),
  ];
  const [a, b] = await Promise.all(xrs.map(xr => loginOf(objects, xr)));

  expect(Object.keys(a).sort()).toEqual([
    'database',
    'endpoint',
    'password',
    'port',
    'username',
  ]);
  expect(a.database).toMatch(/^db_pg_orders_[0-9a-f]{12}$/);
  expect(b.database).not.toBe(a.database);
  await cluster.psql(a, 'CREATE TABLE orders AS SELECT 1 AS id');
  await expect(
    cluster.psql({ ...a, password: b.password }, 'SELECT 1'),
  ).rejects.toThrow('password authentication failed');
  await expect(
    cluster.psql({ ...b, database: a.database }, 'SELECT 1'),
  ).rejects.toThrow('permission denied for database');

  await test.step('an edit of the name keeps the data and the login', async () => {
    await cluster.patch(first, { spec: { name: 'renamed' } });
    expect(await loginOf(objects, first)).toEqual(a);
    expect(await cluster.psql(a, 'TABLE orders')).toBe('1');
  });

  await test.step('deletion drops the database and its role', async () => {
    const parts = await objects.parts(await cluster.get(first));
    await objects.endGracePeriod(parts.role, parts.database);
    await cluster.delete(first);
    await objects.gone(first, ...Object.values(parts));
    const left = `SELECT datname FROM pg_database WHERE datname = '${a.database}'
      UNION SELECT rolname FROM pg_roles WHERE rolname = '${a.username}'`;
    expect(await cluster.psql(b, left)).toBe('');
  });
});

test("a child's error stays on the child", async ({
  objects,
  cluster,
  scratch,
}) => {
  const xr = await objects.ready(await scratch.example('dbinstance'));
  const { grant } = await objects.parts(xr);

  await cluster.patch(grant, {
    spec: { providerConfigRef: { name: 'nothing' } },
  });
  const broken = await objects.until(grant, 'Synced', 'False ReconcileError');
  expect(verdicts(broken).Ready).toBe('True Available');
  expect(
    broken.status.conditions.find(c => c.type === 'Synced').message,
  ).toMatch(/^connect failed: .*"nothing" not found$/);
  await eventually(() => objects.events(grant)).toContainEqual(
    expect.stringMatching(/^Warning CannotConnectToProvider: /),
  );
  expect(verdicts(await cluster.get(xr))).toMatchObject({
    Ready: 'True Available',
    Synced: 'True ReconcileSuccess',
  });
});
