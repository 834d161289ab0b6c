import { resourceEntityRef } from '@crossplane-portal/plugin-crossplane-portal-common';
import { refTo } from 'sandbox';
import { expect, StreamMirror, test, unique } from '../harness';

const DB = { apiVersion: 'database.example.org/v1alpha1', kind: 'DbInstance' };
const spec = {
  name: 'orders',
  team: 'team-a',
  availabilityZone: 'eu-de-01',
  flavor: 'small',
  size: 50,
};
const newAddress = () => ({
  cluster: 'local',
  offering: 'dbinstances.database.example.org',
  namespace: 'team-a',
  name: unique('db'),
});

test('a request becomes a database that accepts its credentials, and only its team gets them', async ({
  portal,
  cluster,
  scratch,
}) => {
  const params = newAddress();
  const path = `/resources/local/${params.offering}/team-a/${params.name}`;
  const stream = new StreamMirror(portal.as('team-b-dev'), {
    name: params.name,
  });
  scratch.track(refTo(DB, params.name, 'team-a'));

  expect(
    (
      await portal.api('team-b-dev', '/resources', {
        method: 'POST',
        body: { ...params, spec },
      })
    ).status,
  ).toBe(403);
  const created = await portal.api('team-a-dev', '/resources', {
    method: 'POST',
    body: { ...params, spec },
  });
  expect(created.status).toBe(201);
  expect(await created.json()).toMatchObject({
    ...params,
    health: 'provisioning',
    owner: 'group:default/team-a',
    entityRef: resourceEntityRef(params),
  });

  await expect
    .poll(() => stream.named(params.name))
    .toMatchObject({
      health: 'ready',
      ready: 'True',
      synced: 'True',
      stale: false,
      incomplete: false,
    });
  stream.close();
  const secret = `${params.name}-connection`;
  const revealed = await portal.api('team-a-dev', `${path}/connection/reveal`, {
    method: 'POST',
    body: { secret },
  });
  expect(revealed.headers.get('cache-control')).toBe('no-store');
  const { data } = await revealed.json();
  expect(await cluster.psql(data, 'SELECT current_user')).toBe(data.username);
  expect(JSON.stringify(stream.events)).not.toContain(data.password);

  expect((await portal.api('team-b-dev', path)).status).toBe(403);
  expect(
    (
      await portal.api('team-b-dev', `${path}/connection/reveal`, {
        method: 'POST',
        body: { secret },
      })
    ).status,
  ).toBe(403);
});

for (const [what, change, path, message] of [
  [
    'a size over the maximum',
    { spec: { ...spec, flavor: 'large', size: 600 } },
    ['spec', 'size'],
    /500/,
  ],
  ['a CEL rule', { spec: { ...spec, size: 300 } }, ['spec', 'size'], /200/],
  ['an unknown field', { spec: { ...spec, sise: 1 } }, ['spec', 'sise'], /./],
  ['a name that is no DNS name', { name: ' My_DB ' }, ['name'], /my-db/],
  ['a version that is not served', { version: 'v9' }, ['version'], /v9/],
  [
    'a Composition that does not exist',
    { composition: 'nope' },
    ['composition'],
    /nope/,
  ],
  [
    'a component that is no entity ref',
    { components: ['a b'] },
    ['components'],
    /"a b"/,
  ],
] as const) {
  test(`${what} is refused on its field`, async ({ portal, cluster }) => {
    const address = newAddress();
    const response = await portal.api('team-a-dev', '/resources', {
      method: 'POST',
      body: { ...address, spec, ...change },
    });
    expect(response.status).toBe(422);
    expect(await response.json()).toMatchObject({
      error: { name: 'RefusedError' },
      fieldErrors: [{ path, message: expect.stringMatching(message) }],
    });
    expect(
      await cluster.find(refTo(DB, address.name, 'team-a')),
    ).toBeUndefined();
  });
}

test('a namespace that does not exist is refused on that field', async ({
  portal,
}) => {
  const body = { ...newAddress(), namespace: unique('nowhere'), spec };
  await expect(
    portal.as('platform-admin').createResource({ body }),
  ).rejects.toMatchObject({
    status: 422,
    fieldErrors: [{ path: ['namespace'] }],
  });
});

test('a malformed or oversized body gets a clear answer', async ({
  portal,
}) => {
  const post = async (body: unknown) => {
    const response = await portal.api('team-a-dev', '/resources', {
      method: 'POST',
      body,
    });
    return [response.status, (await response.json()).error.message];
  };
  expect(await post('{"spec": ')).toEqual([
    400,
    'The request is not valid JSON',
  ]);
  expect(await post({ ...newAddress() })).toEqual([
    400,
    expect.stringContaining('spec'),
  ]);
  expect(
    await post({ ...newAddress(), spec: { a: 'x'.repeat(2 ** 20) } }),
  ).toEqual([413, expect.stringContaining('1 MiB')]);
  const withSpec = (text: string) =>
    JSON.stringify({ ...newAddress(), spec: 'SPEC' }).replace('"SPEC"', text);
  expect(
    await post(withSpec(`${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`)),
  ).toEqual([422, expect.stringContaining('64')]);
  expect(await post(withSpec('{"size": 9007199254740993}'))).toEqual([
    422,
    expect.stringContaining('spec.size'),
  ]);
});

test('a repeated request creates one resource, and a taken name overwrites nothing', async ({
  portal,
  cluster,
  scratch,
}) => {
  const name = unique('bucket');
  const ref = scratch.track(
    refTo(
      { apiVersion: 'storage.example.org/v1alpha1', kind: 'Bucket' },
      name,
      'team-a',
    ),
  );
  const body = {
    cluster: 'local',
    offering: 'buckets.storage.example.org',
    namespace: 'team-a',
    name,
    spec: { region: 'eu-nl' },
    requestId: name,
  };
  const client = portal.as('team-a-dev');

  const dryRun = await client.createResource({ body, query: { dryRun: true } });
  expect(dryRun).toMatchObject({
    defaultedSpec: { region: 'eu-nl', versioning: false },
  });
  expect(dryRun).toHaveProperty('manifest.spec', { region: 'eu-nl' });
  expect(await cluster.find(ref)).toBeUndefined();

  const results = await Promise.all(
    [1, 2, 3, 4].map(() => client.createResource({ body })),
  );
  const { metadata } = await cluster.get(ref);
  for (const result of results)
    expect(result).toHaveProperty('uid', metadata.uid);
  expect(metadata.annotations).toHaveProperty(
    ['crossplane-portal.io/requested-by'],
    'user:default/team-a-dev',
  );

  for (const requestId of ['another', undefined]) {
    await expect(
      client.createResource({
        body: { ...body, spec: { region: 'eu-de' }, requestId },
      }),
    ).rejects.toMatchObject({ status: 409, fieldErrors: [{ path: ['name'] }] });
  }
  expect((await cluster.get(ref)).spec.region).toBe('eu-nl');
});

test("an admin is offered their own teams' namespaces first, and is warned of one that no team owns", async ({
  portal,
  scratch,
}) => {
  const own = await scratch.namespace('platform');
  const admin = portal.as('platform-admin');
  const params = newAddress();
  const order = [own, 'team-a', 'default', 'kube-system'];
  await expect
    .poll(async () =>
      (await admin.getOffering({ params })).namespaces.filter(name =>
        order.includes(name),
      ),
    )
    .toEqual(order);

  const warningsIn = async (namespace: string) =>
    (
      await admin.createResource({
        query: { dryRun: true, preview: false },
        body: { ...params, namespace, spec },
      })
    ).warnings;
  expect(await warningsIn('team-a')).toEqual([]);
  expect(await warningsIn('default')).toEqual([
    expect.stringContaining('No team owns the namespace default'),
  ]);
});
