import { endpoints } from '@crossplane-portal/plugin-crossplane-portal-common';
import { NAMESPACE, refTo } from 'sandbox';
import { expect, StreamMirror, test, unique } from '../harness';

const offering = 'buckets.storage.example.org';

test('pages and filters hold every resource once, also when one goes between pages', async ({
  portal,
  cluster,
  scratch,
}) => {
  const namespace = await scratch.namespace('Team-B');
  const buckets = await Promise.all(
    [1, 2, 3, 4, 5].map(() => scratch.example('bucket', {}, namespace)),
  );
  const names = buckets.map(({ metadata }) => metadata.name).sort();
  const list = (query = {}, user = 'team-a-dev') =>
    portal.as(user).listResources({ query: { namespace, ...query } });
  const count = async (query = {}, user?: string) =>
    (await list(query, user)).totalItems;
  await expect.poll(() => count({ health: 'ready' })).toBe(5);

  expect(await count({ owner: 'team-b' })).toBe(5);
  expect(await count({ owner: 'group:default/team-a' })).toBe(0);
  expect([
    await count({ mine: true }),
    await count({ mine: true }, 'team-b-dev'),
  ]).toEqual([0, 5]);
  expect(await count({ q: `BUCKET ${names[2]}` })).toBe(1);
  expect(
    await count({ name: names.slice(0, 2), offering, cluster: 'local' }),
  ).toBe(2);

  const first = await list({ limit: 3 });
  await cluster.delete(refTo(buckets[0], names[2], namespace));
  await expect.poll(count).toBe(4);
  const second = await list({ limit: 3, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(
    names,
  );
  expect(second.nextCursor).toBeUndefined();

  const refused = await portal.api('team-a-dev', '/resources?health=splendid');
  expect([refused.status, (await refused.json()).error.message]).toEqual([
    400,
    expect.stringContaining('health'),
  ]);
});

test('the stream sends what there is, then synced, then what changes', async ({
  portal,
  cluster,
  scratch,
}) => {
  const namespace = await scratch.namespace('team-a');
  const bucket = await scratch.example('bucket', {}, namespace);
  const { name, uid } = bucket.metadata;
  const client = portal.as('team-a-dev');
  await expect
    .poll(
      async () =>
        (await client.listResources({ query: { name, health: 'ready' } }))
          .totalItems,
    )
    .toBe(1);

  const all = new StreamMirror(client, { namespace, offering });
  const mine = new StreamMirror(client, { namespace, offering, mine: true });
  const kinds = () => all.events.map(({ event }) => event);
  await expect.poll(kinds).toContain('synced');
  expect(kinds().slice(0, 4)).toEqual([
    'cluster',
    'offering',
    'upsert',
    'synced',
  ]);
  await expect.poll(() => mine.resources.size).toBe(1);

  await cluster.patch(refTo(NAMESPACE, namespace), {
    metadata: { annotations: { 'backstage.io/owner': 'team-b, platform' } },
  });
  await expect.poll(() => all.named(name)?.owner).toBe('group:default/team-b');
  await expect.poll(() => mine.resources.size).toBe(0);

  await cluster.delete(bucket);
  await expect
    .poll(() => all.events.find(({ event }) => event === 'remove')?.data)
    .toMatchObject({ name, uid });
  all.close();
  mine.close();
});

test('a claim and its XR are one resource, and a nested XR names its parent', async ({
  portal,
  scratch,
}) => {
  const namespace = await scratch.namespace('team-a');
  const [claim, application] = await Promise.all([
    scratch.example('apikey', {}, namespace),
    scratch.example('application', {}, namespace),
  ]);
  const list = async (query = {}) =>
    (await portal.as('team-a-dev').listResources({ query })).items;

  await expect
    .poll(() => list({ q: claim.metadata.name }))
    .toMatchObject([{ kind: 'ApiKey', namespace, health: 'ready' }]);
  await expect
    .poll(() => list({ namespace, offering }))
    .toMatchObject([
      { parent: { name: application.metadata.name, namespace } },
    ]);
});

test('the OpenAPI document describes every route', async ({ portal }) => {
  const { paths } = await (
    await portal.api('team-a-dev', '/openapi.json')
  ).json();
  const described = Object.values(paths).flatMap(path =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(described.sort()).toEqual(
    [...Object.keys(endpoints), 'stream'].sort(),
  );
  expect(
    paths['/resources'].post.requestBody.content['application/json'].schema
      .required,
  ).toEqual(['cluster', 'offering', 'name', 'spec']);
});

test('a portal that serves only cluster scope lists what is there', async ({
  extraPlugin,
  scratch,
  state,
}) => {
  const offer = await scratch.offer({ kind: 'Zone', scope: 'Cluster' });
  const name = unique('zone');
  await scratch.create({ ...offer.type, metadata: { name }, spec: {} });
  const kubeconfig = state.clusters[0].portalKubeconfig;
  const { portal } = await extraPlugin({
    clusters: [{ name: 'local', kubeconfig, namespaces: ['_'] }],
  });
  const list = () => portal.as('service').listResources({ query: { name } });
  await expect
    .poll(async () => (await list()).items)
    .toMatchObject([{ name, namespace: '_' }]);
});
