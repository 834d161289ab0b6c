import {
  annotations,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { expect, test } from '../harness';
import { addressOf } from '../ui/pages';

test('an offering has a price for its defaults, and a guide', async ({
  portal,
}) => {
  const client = portal.as('team-a-dev');
  const { items } = await client.listOfferings();
  const titled = (title: string) => items.find(item => item.title === title);
  const { name: offering, defaultCost } = titled('PostgreSQL database');
  expect(defaultCost).toEqual({ currency: 'EUR', monthly: 19 });
  expect(titled('API key')).not.toHaveProperty('defaultCost');
  expect(
    (await client.getOffering({ params: { cluster: 'local', offering } }))
      .guide,
  ).toContain('## Connecting');
});

test('key values and plain keys are for those who may read the resource', async ({
  portal,
  scratch,
  cluster,
}) => {
  const db = await cluster.untilReady(await scratch.example('dbinstance'));
  const params = addressOf(db);
  const key = resourceKey(params);
  const query = { resource: [key, `${key}-absent`] };
  const own = portal.as('team-a-dev');
  expect((await own.listKeyValues({ query })).items).toEqual([
    {
      key,
      uid: db.metadata.uid,
      values: [
        { name: 'FLAVOR', path: ['spec', 'flavor'], value: 'small' },
        { name: 'SIZE', path: ['spec', 'size'], value: 50 },
      ],
    },
  ]);
  expect(await portal.as('team-b-dev').listKeyValues({ query })).toEqual({
    items: [],
    unread: [],
  });
  for (const resource of ['no-key', Array(21).fill(key)])
    await expect(
      own.listKeyValues({ query: { resource } }),
    ).rejects.toMatchObject({ status: 400 });

  const { password, ...plain } = await cluster.secret(
    `${params.name}-connection`,
    'team-a',
  );
  const viewer = portal.as('platform-viewer');
  await expect
    .poll(() => viewer.getConnection({ params }))
    .toMatchObject({ canReveal: false, secrets: [{ plain }] });
  expect(JSON.stringify(await viewer.getConnection({ params }))).not.toContain(
    password,
  );
});

test('the list can be narrowed to what needs someone, and to what expires', async ({
  portal,
  scratch,
  cluster,
}) => {
  const namespace = await scratch.namespace('team-a');
  const failing = await scratch.example(
    'bucket',
    { crossplane: { compositionRef: { name: 'absent' } } },
    namespace,
  );
  const expiring = await scratch.example('bucket', {}, namespace);
  await cluster.patch(expiring, {
    metadata: { annotations: { [annotations.expiresAt]: '2090-01-31' } },
  });
  const names = filter => async () =>
    (
      await portal
        .as('team-a-dev')
        .listResources({ query: { namespace, ...filter } })
    ).items.map(({ name }) => name);

  await expect.poll(names({ mustAct: true })).toEqual([failing.metadata.name]);
  await expect
    .poll(names({ expiresBefore: '2090-02-01' }))
    .toEqual([expiring.metadata.name]);
  expect(await names({ expiresBefore: '2090-01-30T12:00:00Z' })()).toEqual([]);
});
