import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import { refTo, SECRET, waitFor } from 'sandbox';
import {
  expect,
  plantedPassword,
  Portal,
  RunningPlugin,
  unique,
} from '../harness';
import { install, may } from './install';
import { listen } from './listen';
import {
  addressOf,
  statusOf,
  test,
  untilListed,
  untilOffered,
  untilSubGroupKnown,
  widgetWithSecret,
} from './widgets';

const DATABASE = {
  apiVersion: 'database.example.org/v1alpha1',
  kind: 'DbInstance',
};
const GROUPS = ['team-a', 'team-b', 'platform'];
const kubeconfigs: Record<string, string> = {};
let plugin: RunningPlugin;
let portal: Portal;

test.beforeAll(
  async ({ cluster, extraPlugin, sharedScratch, state, widgets }) => {
    const dir = dirname(state.binDir);
    kubeconfigs.listed = await install(cluster, sharedScratch, dir, [
      'listed-namespaces',
      'team-secrets',
    ]);
    kubeconfigs.acting = await install(cluster, sharedScratch, dir, [
      'cluster-wide',
      'team-secrets',
      'impersonation',
    ]);
    plugin = await extraPlugin({
      config: [{ permission: { enabled: false } }],
      clusters: [
        {
          name: 'listed',
          kubeconfig: kubeconfigs.listed,
          namespaces: ['team-a', 'team-b'],
        },
        {
          name: 'acting',
          kubeconfig: kubeconfigs.acting,
          impersonation: { groups: GROUPS },
        },
        {
          name: 'all-groups',
          kubeconfig: kubeconfigs.acting,
          impersonation: {},
          namespaces: ['team-a'],
        },
      ],
    });
    portal = plugin.portal;
    for (const name of ['listed', 'acting', 'all-groups'])
      await untilOffered(portal, widgets.name, 'team-a', name);
    await untilSubGroupKnown(portal);
  },
);
test.afterAll(() => plugin?.stop());

test('an install for listed namespaces does the whole job there, and nothing elsewhere', async ({
  cluster,
  scratch,
  widgets,
}) => {
  const client = portal.as('team-a-dev');
  const name = scratch.track(refTo(DATABASE, unique('listed'), 'team-a'))
    .metadata.name;
  const params = {
    cluster: 'listed',
    offering: 'dbinstances.database.example.org',
    namespace: 'team-a',
    name,
  };
  const claim = addressOf(
    'xapikeys.security.example.org',
    await scratch.example('apikey'),
    'listed',
  );
  await client.createResource({
    body: { ...params, spec: { name: 'shop', team: 'team-a' } },
  });
  await expect
    .poll(() => untilListed(portal, params))
    .toMatchObject({
      health: 'ready',
      incomplete: false,
      stale: false,
      owner: 'group:default/team-a',
    });
  await expect
    .poll(() => untilListed(portal, claim))
    .toMatchObject({ health: 'ready', stale: false });

  const { data } = await client.revealConnection({
    params,
    body: { secret: `${name}-connection` },
  });
  expect(await cluster.psql(data, 'select 1')).toBe('1');
  const { uid, spec: base } = await client.getResource({ params });
  await client.updateResource({
    params,
    body: { uid, base, spec: { ...base, size: 60 } },
  });
  expect((await client.listEvents({ params })).totalItems).toBeGreaterThan(0);
  expect((await client.previewDeletion({ params })).warnings).toEqual([]);
  // Other tests' kinds come and go.
  const { problems } = (
    await portal.as('platform-admin').listClusters()
  ).items.find(status => status.name === 'listed')!;
  expect(
    problems.filter(problem => !/test-\w+\.example\.org/.test(problem)),
  ).toEqual([]);
  await client.deleteResource({ params });

  const namespace = await scratch.namespace('team-a');
  const outside = {
    ...(await widgetWithSecret(cluster, widgets, namespace, {})).params,
    cluster: 'listed',
  };
  expect(
    await statusOf(
      portal.as('platform-admin').getResource({ params: outside }),
    ),
  ).toBe(404);
  expect(
    await statusOf(
      portal
        .as('platform-admin')
        .createResource({ body: { ...outside, spec: {} } }),
    ),
  ).toBe(422);
  const databases = { group: 'database.example.org', resource: 'dbinstances' };
  for (const attributes of [
    { verb: 'list', ...databases },
    { verb: 'create', ...databases, namespace },
    { verb: 'list', resource: 'namespaces' },
    { verb: 'get', resource: 'secrets', namespace },
  ])
    expect(
      await may(kubeconfigs.listed, attributes),
      JSON.stringify(attributes),
    ).toBe(false);
});

test('a missing permission is reported with the rule to add, and that rule is enough', async ({
  scratch,
}) => {
  const offer = await scratch.offer({ grant: false });
  const body = { cluster: 'acting', offering: offer.name };
  const problem = await waitFor('the problem', async () => {
    const offering = await portal
      .as('team-a-dev')
      .getOffering({ params: body });
    return offering.problem?.includes('Add this rule') && offering.problem;
  });
  expect(problem).toBe(
    `The portal may not list ${offer.name}. Add this rule to its ClusterRole: {apiGroups: ["${offer.group}"], resources: ["widgets"], verbs: [get, list, watch]}`,
  );

  await scratch.grant([offer.group], ['get', 'list', 'watch']);
  await untilOffered(portal, offer.name, 'team-a', 'acting');
  await untilOffered(portal, offer.name, 'team-a', 'listed');
  await expect(
    portal.as('team-a-dev').createResource({
      body: {
        ...body,
        cluster: 'listed',
        namespace: 'team-a',
        name: 'x',
        spec: {},
      },
    }),
  ).rejects.toMatchObject({
    status: 503,
    message: expect.stringContaining(
      `in the namespace team-a: {apiGroups: ["${offer.group}"], resources: ["widgets"], verbs: [create]}`,
    ),
  });
});

test.describe('impersonation', () => {
  test("writes and Secret reads name the person in the cluster's audit log", async ({
    cluster,
    state,
    widgets,
  }) => {
    const client = portal.as('team-a-lead');
    const subject = await widgetWithSecret(cluster, widgets, 'team-a', {
      password: plantedPassword(),
    });
    const params = { ...subject.params, cluster: 'acting' };
    const created = { ...params, name: unique('acted') };
    await client.revealConnection({ params, body: { secret: subject.secret } });
    await client.createResource({
      body: {
        ...created,
        spec: {},
        secretInputs: [
          { path: ['spec', 'licenseSecretName'], value: plantedPassword() },
        ],
      },
    });
    await client.updateResource({
      params,
      body: { uid: subject.xr.metadata.uid, base: {}, spec: { size: 1 } },
    });
    await client.deleteResource({ params: created });

    const file = join(dirname(state.clusters[0].kubeconfig), 'audit.log');
    test.skip(
      !existsSync(file),
      "The audit log of your own cluster is out of the test's reach",
    );
    const records = () =>
      readFileSync(file, 'utf8')
        .split('\n')
        .slice(0, -1)
        .filter(line =>
          [subject.secret, params.name, created.name].some(name =>
            line.includes(name),
          ),
        )
        .map(line => JSON.parse(line));
    await expect
      .poll(() =>
        [
          ...new Set(
            records().map(
              ({ verb, objectRef }) => `${verb} ${objectRef.resource}`,
            ),
          ),
        ].sort(),
      )
      .toEqual([
        'create secrets',
        'create widgets',
        'delete widgets',
        'get secrets',
        'patch widgets',
      ]);
    for (const { impersonatedUser } of records())
      expect(impersonatedUser).toEqual({
        username: 'crossplane-portal-user',
        groups: ['backstage:group:default/team-a', 'system:authenticated'],
        extra: { 'crossplane-portal.io/user': ['user:default/team-a-lead'] },
      });
  });

  test('cluster RBAC has the last word, also on what the index holds', async ({
    cluster,
    widgets,
  }) => {
    // The shipped bindings are for team-a alone.
    const {
      xr,
      secret,
      params: local,
    } = await widgetWithSecret(cluster, widgets, 'team-b', {
      password: plantedPassword(),
    });
    const params = { ...local, cluster: 'acting' };
    await untilListed(portal, params);
    const refusal = {
      status: 403,
      message: expect.stringContaining('The cluster refuses'),
    };
    for (const client of ['team-b-dev', 'platform-admin'].map(user =>
      portal.as(user),
    )) {
      for (const read of [
        client.getResource,
        client.getTree,
        client.listEvents,
        client.getConnection,
        client.previewDeletion,
        client.deleteResource,
      ])
        await expect(read({ params })).rejects.toMatchObject(refusal);
      await expect(
        client.revealConnection({ params, body: { secret } }),
      ).rejects.toMatchObject(refusal);
      await expect(
        client.createResource({ body: { ...params, name: 'new', spec: {} } }),
      ).rejects.toMatchObject(refusal);
    }

    const plain = resourceKey({ ...params, cluster: 'listed' });
    const stream = await listen(portal.as('team-b-dev'), {
      name: params.name,
      detail: [resourceKey(params), plain],
    });
    await cluster.patch(refTo(SECRET, secret, 'team-b'), {
      stringData: { password: plantedPassword() },
    });
    await stream.until('detail', { cluster: 'listed', part: 'connection' });
    await cluster.delete(xr);
    await stream.until('remove', { cluster: 'acting' });
    stream.close();
    expect(stream.of('detail', { cluster: 'acting' })).toEqual([]);
  });

  test('reaches only the named identities, and says which name is missing', async ({
    widgets,
  }) => {
    for (const [resource, name, allowed] of [
      ['groups', 'backstage:group:default/team-a', true],
      ['groups', 'system:masters', false],
      ['users', 'admin', false],
      ['serviceaccounts', 'crossplane', false],
    ] as const)
      expect(
        await may(kubeconfigs.acting, { verb: 'impersonate', resource, name }),
        name,
      ).toBe(allowed);

    const params = {
      cluster: 'all-groups',
      offering: widgets.name,
      namespace: 'team-a',
      name: 'absent',
    };
    expect(
      await statusOf(portal.as('team-a-dev').getResource({ params })),
    ).toBe(404);
    await expect(
      portal.as('team-a-lead').getResource({ params }),
    ).rejects.toMatchObject({
      status: 503,
      message: expect.stringContaining(
        'verbs: [impersonate], resourceNames: ["backstage:group:default/team-a-leads"]',
      ),
    });
  });
});
