import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import { KubeObject, refTo, SECRET } from 'sandbox';
import { expect, plantedPassword, unique } from '../harness';
import { card, CONNECTION_TYPE } from './card';
import { listen } from './listen';
import {
  addressOf,
  childOf,
  MANAGED,
  OPERATOR,
  pausedXr,
  secretOf,
  statusOf,
  test,
  untilListed,
  untilOffered,
  widgetWithSecret,
} from './widgets';

const DATABASES = 'dbinstances.database.example.org';
const API_KEYS = 'xapikeys.security.example.org';

test.describe('finding credentials', () => {
  test("a composed Secret, a managed resource's and a nested XR's", async ({
    portal,
    cluster,
    scratch,
  }) => {
    const application = await cluster.untilReady(
      await scratch.example('application'),
    );
    const { resourceRefs } = application.spec.crossplane as {
      resourceRefs: { kind: string; name: string }[];
    };
    const name = resourceRefs.find(({ kind }) => kind === 'DbInstance')!.name;
    const outer = addressOf('applications.platform.example.org', application);

    for (const params of [outer, { ...outer, offering: DATABASES, name }]) {
      const { keys, reveal } = card(portal, params);
      await expect.poll(keys).toEqual({
        [`${name}-connection`]: [
          'database',
          'endpoint',
          'password',
          'port',
          'username',
        ],
      });
      const { data } = await reveal(`${name}-connection`);
      expect(await cluster.psql(data, 'select current_user')).toBe(
        data.username,
      );
      expect((await reveal(`${name}-role`)).data.password).toBe(data.password);
    }
  });

  test("a claim's, which it gets without asking, and a legacy XR's", async ({
    portal,
    cluster,
    scratch,
  }) => {
    const type = {
      apiVersion: 'security.example.org/v1alpha1',
      kind: 'ApiKey',
    };
    const claim = addressOf(
      API_KEYS,
      scratch.track(refTo(type, unique('key'), 'team-a')),
    );
    await portal
      .as('team-a-dev')
      .createResource({ body: { ...claim, spec: { service: 'billing' } } });
    const name = unique('xr');
    const xr = await scratch.create({
      ...type,
      kind: 'XApiKey',
      metadata: { name },
      spec: {
        service: 'billing',
        writeConnectionSecretToRef: { name, namespace: 'team-a' },
      },
    });

    for (const [params, secret, user] of [
      [claim, `${claim.name}-connection`, 'team-a-dev'],
      [addressOf(API_KEYS, xr), name, 'platform-admin'],
    ] as const) {
      const { keys, reveal } = card(portal, params, user);
      await expect.poll(keys).toEqual({ [secret]: ['clientId', 'token'] });
      expect((await reveal(secret)).data).toEqual(
        await cluster.secret(secret, 'team-a'),
      );
    }
  });

  test("one built from connection details, a provider's and the operator's that the XRD names", async ({
    portal,
    cluster,
    widgets,
  }) => {
    const id = unique('db');
    const password = plantedPassword();
    const xr = await pausedXr(cluster, widgets.type, 'team-a', [
      { ...SECRET, name: `${id}-connection` },
      { ...SECRET, name: `${id}-superuser` },
      { ...MANAGED, name: id },
      { ...OPERATOR, name: id },
    ]);
    const managed = await cluster.create(
      childOf(xr, MANAGED, id, {
        spec: { writeConnectionSecretToRef: { name: `${id}-managed` } },
      }),
    );
    const operator = await cluster.create(childOf(xr, OPERATOR, id));
    await cluster.applyAll([
      {
        ...secretOf(xr, `${id}-connection`, { password }),
        type: CONNECTION_TYPE,
      },
      {
        ...secretOf(managed, `${id}-managed`, { password }),
        type: CONNECTION_TYPE,
      },
      {
        ...secretOf(operator, `${id}-app`, { username: 'app', password }),
        type: 'kubernetes.io/basic-auth',
      },
      secretOf(operator, `${id}-superuser`, { password }),
      secretOf(operator, `${id}-ca`, { 'ca.key': password }),
    ]);

    const { keys, reveal } = card(portal, addressOf(widgets.name, xr));
    await expect.poll(keys).toEqual({
      [`${id}-connection`]: ['password'],
      [`${id}-managed`]: ['password'],
      [`${id}-app`]: ['password', 'username'],
    });
    for (const suffix of ['connection', 'managed', 'app'])
      expect((await reveal(`${id}-${suffix}`)).data.password).toBe(password);
    for (const suffix of ['superuser', 'ca'])
      expect(await statusOf(reveal(`${id}-${suffix}`))).toBe(404);
  });

  test('only the keys that the XRD offers', async ({
    portal,
    cluster,
    scratch,
  }) => {
    const offer = await scratch.offer({
      annotations: { 'crossplane-portal.io/connection-keys': 'username, port' },
    });
    await untilOffered(portal, offer.name);
    const { params, secret } = await widgetWithSecret(
      cluster,
      offer,
      'team-a',
      { username: 'app', rootPassword: plantedPassword() },
    );

    const { keys, reveal } = card(portal, params);
    expect(await keys()).toEqual({ [secret]: ['username'] });
    expect(await reveal(secret)).toEqual({ data: { username: 'app' } });
  });
});

test('a followed Secret appears, fills and rotates, and only its readers are told', async ({
  portal,
  cluster,
  widgets,
}) => {
  const name = unique('login');
  const xr = await pausedXr(cluster, widgets.type, 'team-a', [
    { ...SECRET, name },
  ]);
  const params = addressOf(widgets.name, xr);
  await untilListed(portal, params);
  const query = { ...params, detail: resourceKey(params) };
  const [own, other, service] = await Promise.all(
    ['team-a-dev', 'team-b-dev', 'service'].map(user =>
      listen(portal.as(user), query),
    ),
  );
  const { keys, reveal } = card(portal, params);
  const announced = async (change: () => Promise<KubeObject>) => {
    const count = () => own.of('detail', { part: 'connection' }).length;
    const before = count();
    await change();
    await expect.poll(count).toBeGreaterThan(before);
  };

  expect(await keys()).toEqual({});
  await announced(() => cluster.create(secretOf(xr, name)));
  expect(await keys()).toEqual({ [name]: [] });
  for (const password of [plantedPassword(), plantedPassword()]) {
    await announced(() =>
      cluster.patch(refTo(SECRET, name, 'team-a'), {
        stringData: { password },
      }),
    );
    expect(await reveal(name)).toEqual({ data: { password } });
  }

  await cluster.delete(xr);
  for (const stream of [other, service]) {
    await stream.until('remove');
    expect(stream.of('detail')).toEqual([]);
  }
  for (const stream of [own, other, service]) stream.close();
});

test('a reveal is exact, keeps binary values apart and is never cached', async ({
  portal,
  cluster,
  widgets,
}) => {
  const password = `\uFEFFp@ss:w'o$rd "é"\n`;
  const keystore = Buffer.from([0xfe, 0xed, 0x00, 0xff]).toString('base64');
  const { params, secret } = await widgetWithSecret(
    cluster,
    widgets,
    'team-a',
    { password, empty: '' },
  );
  await cluster.patch(refTo(SECRET, secret, 'team-a'), { data: { keystore } });

  const reply = await portal.api(
    'team-a-dev',
    `/resources/${resourceKey(params)}/connection/reveal`,
    { method: 'POST', body: { secret } },
  );
  expect(await reply.json()).toEqual({
    data: { password, empty: '' },
    binaryData: { keystore },
  });
  expect(reply.headers.get('cache-control')).toBe('no-store');
  expect(reply.headers.get('etag')).toBeNull();
  expect(await card(portal, params, 'platform-viewer').read()).toMatchObject({
    canReveal: false,
  });
});

test('without the RoleBinding for Secrets, the rule to add is reported', async ({
  portal,
  cluster,
  scratch,
  widgets,
}) => {
  const namespace = unique('bare');
  await scratch.create({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: namespace },
  });
  const { params, secret } = await widgetWithSecret(
    cluster,
    widgets,
    namespace,
    { password: plantedPassword() },
  );
  const advice = `Add this rule to a role bound to it in the namespace ${namespace}: {apiGroups: [""], resources: ["secrets"], verbs: [get, list, watch]}`;

  const { read, reveal } = card(portal, params, 'platform-admin');
  expect((await read()).withheld).toEqual([
    { name: secret, reason: expect.stringContaining(advice) },
  ]);
  await expect(reveal(secret)).rejects.toMatchObject({
    status: 503,
    message: expect.stringContaining(advice),
  });
});
