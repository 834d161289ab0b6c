import { request as httpRequest } from 'node:http';
import {
  JsonObject,
  REDACTED,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refTo, SECRET } from 'sandbox';
import { expect, plantedPassword, unique } from '../harness';
import { addressOf, pausedXr, statusOf, test } from './widgets';

const API_KEYS = 'xapikeys.security.example.org';
const secret = { ...SECRET, name: 'postgres-admin' };
const other = {
  apiVersion: 'security.example.org/v1alpha1',
  kind: 'XApiKey',
  name: 'theirs',
};

/** Each spec, with the field that is refused. */
const EVERYWHERE: [JsonObject, string][] = [
  [{ resourceRefs: [secret] }, 'spec.resourceRefs'],
  [{ resourceRef: other }, 'spec.resourceRef'],
  [{ claimRef: { ...other, namespace: 'team-b' } }, 'spec.claimRef'],
  [
    { publishConnectionDetailsTo: { name: 'x' } },
    'spec.publishConnectionDetailsTo',
  ],
  [{ environmentConfigRefs: [{ name: 'x' }] }, 'spec.environmentConfigRefs'],
  [{ crossplane: { resourceRefs: [secret] } }, 'spec.crossplane.resourceRefs'],
  [
    { writeConnectionSecretToRef: { name: 'x', namespace: 'team-b' } },
    'spec.writeConnectionSecretToRef.namespace',
  ],
];

test("Crossplane's own fields are refused on create and on edit, for an XR and a claim", async ({
  portal,
  cluster,
  scratch,
  widgets,
}) => {
  const client = portal.as('platform-admin');
  const xr = await pausedXr(cluster, widgets.type, 'team-a', []);
  const claim = await cluster.untilReady(await scratch.example('apikey'));

  for (const params of [
    addressOf(widgets.name, xr),
    addressOf(API_KEYS, claim),
  ]) {
    const { uid, spec: base } = await client.getResource({ params });
    for (const [fields, path] of EVERYWHERE) {
      const spec = { ...base, ...fields };
      const refusal = {
        status: 422,
        fieldErrors: expect.arrayContaining([
          expect.objectContaining({ path: path.split('.') }),
        ]),
      };
      await expect
        .soft(
          client.createResource({
            body: { ...params, name: unique('new'), spec },
          }),
          `create ${path}`,
        )
        .rejects.toMatchObject(refusal);
      await expect
        .soft(
          client.updateResource({ params, body: { uid, base, spec } }),
          `edit ${path}`,
        )
        .rejects.toMatchObject({ status: 422 });
    }
  }
  expect((await cluster.get(xr)).spec).toEqual(xr.spec);
  expect((await cluster.get(claim)).spec).toEqual(claim.spec);
});

test('an edit cannot drop the references, whatever it claims to have read', async ({
  portal,
  cluster,
  widgets,
}) => {
  const xr = await pausedXr(cluster, widgets.type, 'team-a', [secret]);
  const base = xr.spec as JsonObject;
  for (const spec of [
    {},
    { crossplane: null },
    { crossplane: {} },
    { crossplane: { resourceRefs: [] } },
    { crossplane: { resourceRefs: null } },
  ]) {
    await statusOf(
      portal.as('team-a-dev').updateResource({
        params: addressOf(widgets.name, xr),
        body: { uid: xr.metadata.uid, base, spec },
      }),
    );
    expect((await cluster.get(xr)).spec, JSON.stringify(spec)).toEqual(xr.spec);
  }
});

test('the Composition fields, the policies and a Secret in the same namespace are allowed', async ({
  portal,
  widgets,
}) => {
  const choice = {
    compositionSelector: { matchLabels: { a: 'b' } },
    compositionRevisionSelector: { matchLabels: { a: 'b' } },
    compositionUpdatePolicy: 'Manual',
  };
  for (const [offering, spec] of [
    [
      widgets.name,
      {
        crossplane: { ...choice, compositionRef: { name: widgets.name } },
        writeConnectionSecretToRef: { name: 'x', namespace: 'team-a' },
      },
    ],
    [
      API_KEYS,
      {
        ...choice,
        service: 'billing',
        compositeDeletePolicy: 'Foreground',
        writeConnectionSecretToRef: { name: 'x' },
      },
    ],
  ] as const) {
    const body = {
      cluster: 'local',
      offering,
      namespace: 'team-a',
      name: unique('new'),
      spec,
    };
    expect(
      await portal
        .as('team-a-dev')
        .createResource({ body, query: { dryRun: true } }),
    ).toMatchObject({ manifest: { spec } });
  }
});

test('a request has no say in metadata, status or kind', async ({
  portal,
  cluster,
  widgets,
}) => {
  const xr = await pausedXr(cluster, widgets.type, 'team-a', []);
  const params = addressOf(widgets.name, xr);
  const metadata = {
    ownerReferences: [{ ...other, uid: 'x' }],
    finalizers: ['example.org/keep'],
    labels: { 'crossplane.io/composite': 'theirs' },
    annotations: {
      'crossplane-portal.io/requested-by': 'user:default/platform-admin',
    },
  };
  for (const [key, value] of Object.entries({
    metadata,
    ...metadata,
    status: {},
    ...SECRET,
  })) {
    for (const [method, path, body] of [
      ['POST', '/resources', { ...params, name: unique('new') }],
      [
        'PATCH',
        `/resources/${resourceKey(params)}`,
        { uid: xr.metadata.uid, base: {} },
      ],
    ] as const) {
      const reply = await portal.api('team-a-dev', path, {
        method,
        body: { ...body, spec: {}, [key]: value },
      });
      expect([reply.status, (await reply.json()).error.message]).toEqual([
        400,
        expect.stringContaining(key),
      ]);
    }
  }

  for (const offering of [
    'secrets',
    'roles.postgresql.sql.m.crossplane.io',
    'compositions.apiextensions.crossplane.io',
  ]) {
    const admin = portal.as('platform-admin');
    expect(
      await statusOf(
        admin.createResource({ body: { ...params, offering, spec: {} } }),
      ),
    ).toBe(404);
    expect(
      await statusOf(admin.deleteResource({ params: { ...params, offering } })),
    ).toBe(404);
  }
});

test('path parts cannot leave their place', async ({ portal, widgets }) => {
  const headers = {
    authorization: `Bearer ${await portal.token('team-a-dev')}`,
  };
  // Not fetch, which would resolve the dots before sending.
  const get = (path: string) =>
    new Promise((resolve, reject) => {
      httpRequest(
        portal.url,
        { path: `/api/crossplane-portal/v1/resources/${path}`, headers },
        reply => resolve(reply.resume().statusCode),
      )
        .on('error', reject)
        .end();
    });
  const good = ['local', widgets.name, 'team-a', 'absent'];
  expect(await get(good.join('/'))).toBe(404);

  for (const part of [
    '..',
    '.',
    '%2e%2e',
    '..%2Fteam-b',
    'a%252Fb',
    'a%5Cb',
    'a%3Fwatch=true',
    'a%00',
    'a%0A',
    '%E0%A4%A',
  ]) {
    for (const place of good.keys()) {
      const path = good.with(place, part).join('/');
      expect.soft(await get(path), path).toBe(400);
    }
  }
  const body = {
    cluster: 'local',
    offering: widgets.name,
    namespace: 'team-a',
    name: 'new',
    spec: {},
  };
  for (const change of [
    { namespace: 'team-a/../team-b' },
    { name: '../../team-b/widgets/x' },
    { version: '../v1' },
  ]) {
    const reply = await portal.api('team-a-dev', '/resources', {
      method: 'POST',
      body: { ...body, ...change },
    });
    expect(reply.status).toBe('name' in change ? 422 : 400);
  }
});

test('an edit keeps a hidden value, and cannot uncover it', async ({
  portal,
  cluster,
  widgets,
}) => {
  const client = portal.as('team-a-dev');
  const spec = {
    env: [{ name: 'DB_PASSWORD', value: plantedPassword('spec') }],
    manifest: { ...SECRET, stringData: { login: plantedPassword('wrapped') } },
  };
  const params = addressOf(
    widgets.name,
    await pausedXr(cluster, widgets.type, 'team-a', [], spec),
  );
  const { uid, spec: base } = await client.getResource({ params });
  const edit = (change: JsonObject, from = base) =>
    client.updateResource({
      params,
      body: { uid, base: from, spec: { ...from, ...change } },
    });
  const refusal = {
    status: 422,
    message: expect.stringContaining('no longer be hidden'),
  };

  await expect(
    edit({ env: [{ name: 'GREETING', value: REDACTED }] }),
  ).rejects.toMatchObject(refusal);
  await expect(
    edit({ manifest: { kind: 'ConfigMap' } }, { manifest: { kind: 'Secret' } }),
  ).rejects.toMatchObject(refusal);
  await edit({ size: 3 });
  expect(
    (await cluster.get(refTo(widgets.type, params.name, 'team-a'))).spec,
  ).toMatchObject({ ...spec, size: 3 });
});
