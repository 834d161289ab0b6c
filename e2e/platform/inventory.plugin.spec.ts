import { parse } from 'yaml';
import { expect, test } from '../harness';
import { untilListed } from '../security/widgets';
import { buildEstate, Estate } from './estate';
import { PASSWORD } from './objects';

const params = { cluster: 'local' };
let acme: Estate['acme'];
let namespace: string;
let pinned: Estate['pinned'];

test.beforeAll(async ({ cluster, sharedScratch, portal }) => {
  ({ acme, namespace, pinned } = await buildEstate(
    { cluster, scratch: sharedScratch, portal },
    'a-team-that-left',
  ));
});

test('the overview counts resources, and reads three failures of one cause as one', async ({
  portal,
}) => {
  const { by, failures } = await portal
    .as('platform-viewer')
    .getInventoryOverview();
  const row = { total: 5, health: { ready: 2, failing: 3 } };
  expect(by.offering).toContainEqual({ value: acme.offer.name, ...row });
  expect(by.owner).toContainEqual({
    value: 'group:default/a-team-that-left',
    ...row,
  });
  expect(
    failures.filter(({ resources }) =>
      resources.some(resource => resource.namespace === namespace),
    ),
  ).toMatchObject([
    { count: 3, title: expect.stringContaining('Composition') },
  ]);
});

test('the overview can be narrowed to an environment', async ({
  portal,
  scratch,
}) => {
  await untilListed(portal, {
    ...params,
    offering: 'buckets.storage.example.org',
    namespace: 'team-b-production',
    name: (await scratch.example('bucket', {}, 'team-b-production')).metadata
      .name,
  });
  const { by, failures } = await portal
    .as('platform-viewer')
    .getInventoryOverview({ query: { environment: ['production'] } });
  expect(by.owner.map(({ value }) => value)).toEqual(['group:default/team-b']);
  expect(JSON.stringify(failures)).not.toContain(namespace);
});

test('an offering shows who uses which revision, and advice on its form', async ({
  portal,
  scratch,
}) => {
  const bare = await scratch.offer({ composition: false });
  const find = async (name: string) =>
    (
      await portal.as('platform-viewer').listPlatformOfferings({ params })
    ).items.find(item => item.name === name);
  await expect
    .poll(() => find(acme.offer.name))
    .toMatchObject({
      resources: 5,
      versions: [{ name: 'v1alpha1', referenceable: true }],
      compositions: [
        {
          resources: 2,
          steps: [{ step: 'compose', function: 'function-go-templating' }],
          revisions: [
            { revision: 2, resources: 1 },
            { revision: 1, resources: 1 },
          ],
        },
      ],
      pinnedToOld: [{ name: pinned.metadata.name, namespace }],
      advice: [
        { code: 'dropped-keyword' },
        { code: 'unknown-keyword' },
        { code: 'missing-description' },
      ],
    });
  await expect
    .poll(() => find(bare.name))
    .toMatchObject({ advice: [{ code: 'no-composition' }] });

  const { items } = await portal
    .as('platform-viewer')
    .listPlatformOfferings({ params });
  const titles = items.map(({ title }) => title);
  expect(titles).toEqual(titles.toSorted((a, b) => a.localeCompare(b)));
});

test('packages, definitions, policies, operations and usages, with no credential', async ({
  portal,
}) => {
  const platform = await portal.as('platform-viewer').getPlatform({ params });
  const ours = ({ items }) =>
    items.filter(({ name }) => name.includes(acme.name));
  expect(JSON.stringify(platform)).not.toContain(PASSWORD);

  expect(ours(platform.packages)).toMatchObject([
    {
      kind: 'Provider',
      version: 'v1.2.3',
      state: 'unhealthy',
      message: 'Deployment has no ready pod',
      offerings: [acme.offer.name],
    },
  ]);
  expect(ours(platform.providerConfigs)).toMatchObject([
    {
      kind: 'ProviderConfig',
      namespace: 'team-a',
      credentialsSource: 'Secret',
      users: 1,
    },
  ]);
  expect(platform.providerConfigs.items).toContainEqual(
    expect.objectContaining({ kind: 'ClusterProviderConfig', name: 'default' }),
  );
  expect(ours(platform.definitions)).toMatchObject([
    { kind: 'Disk', active: true, use: 'used', policies: [acme.name] },
    { name: `dormants.${acme.group}`, active: false, policies: [] },
    { kind: 'Idle', active: true, use: 'unused', policies: [acme.name] },
    { kind: 'Queue', active: true, use: 'used', policies: [acme.name] },
  ]);
  expect(ours(platform.policies)).toMatchObject([{ matches: 3 }]);
  expect(
    ours(platform.operations).sort((a, b) => a.kind.localeCompare(b.kind)),
  ).toMatchObject([
    {
      kind: 'CronOperation',
      trigger: '0 3 1 1 *',
      lastRun: '2020-01-01T03:00:00Z',
    },
    {
      kind: 'Operation',
      outcome: 'failed',
      failures: 5,
      message: 'failure limit of 5 reached',
      outputs: [{ step: 'rotate', output: { rotated: 3 } }],
    },
    { kind: 'WatchOperation', trigger: 'Disk' },
  ]);
  expect(
    platform.usages.items.filter(usage => usage.namespace === namespace),
  ).toMatchObject([
    { of: { name: 'current' }, reason: 'Holds the audit trail' },
  ]);
});

test('the narrower policy is one that the cluster accepts', async ({
  portal,
  cluster,
}) => {
  const policy = parse(
    (await portal.as('platform-viewer').getPlatform({ params })).narrowerPolicy,
  );
  expect(
    policy.spec.activate.filter(name => name.endsWith(acme.group)),
  ).toEqual([`disks.${acme.group}`, `queues.${acme.group}`]);
  expect(
    (await cluster.create(policy, { dryRun: 'All', fieldValidation: 'Strict' }))
      .spec,
  ).toEqual(policy.spec);
});

test('the managed resources of a kind, and those among them that belong to no XR', async ({
  portal,
  cluster,
  scratch,
}) => {
  const type = { apiVersion: `${acme.group}/v1`, kind: 'Queue' };
  const ownerReferences = [
    {
      ...acme.offer.type,
      name: 'pinned',
      uid: pinned.metadata.uid,
      controller: true,
    },
  ];
  await scratch.create({
    ...type,
    metadata: { name: 'owned', namespace, ownerReferences },
  });
  for (let i = 0; i < 101; i++)
    await cluster.create({
      ...type,
      metadata: { name: `more-${i}`, namespace, ownerReferences },
    });
  const list = (query = {}) =>
    portal.as('platform-viewer').listManagedResources({
      params: { ...params, definition: `queues.${acme.group}` },
      query,
    });

  const first = await list();
  const second = await list({ cursor: first.nextCursor });
  expect([first.items.length, second.items.length, second.nextCursor]).toEqual([
    100,
    3,
    undefined,
  ]);
  expect(second.items).toContainEqual(
    expect.objectContaining({
      name: 'owned',
      owner: expect.objectContaining({
        resource: expect.objectContaining({ name: 'pinned' }),
      }),
    }),
  );
  expect((await list({ standalone: true })).items).toMatchObject([
    { name: 'stray', state: 'error', message: 'cannot log in with [redacted]' },
  ]);
  expect(
    (
      await portal.api(
        'platform-admin',
        '/platform/local/managed/dbinstances.database.example.org',
      )
    ).status,
  ).toBe(404);
});

test('a developer gets 403', async ({ portal }) => {
  for (const path of [
    '/platform/local',
    '/platform/local/offerings',
    `/platform/local/managed/queues.${acme.group}`,
    '/inventory/overview',
    '/inventory/retirable',
    '/inventory.csv',
  ]) {
    expect((await portal.api('team-a-dev', path)).status, path).toBe(403);
  }
});
