import { refTo, SECRET } from 'sandbox';
import { expect, plantedPassword, unique } from '../harness';
import { statusOf, test, untilOffered } from './widgets';

const ADMIN = ['spec', 'adminPasswordRef'];
const LICENSE = ['spec', 'licenseSecretName'];

function request(offering: string, namespace = 'team-a') {
  const params = {
    cluster: 'local',
    offering,
    namespace,
    name: unique('input'),
  };
  const secretInputs = [ADMIN, LICENSE].map(path => ({
    path,
    value: plantedPassword('input'),
  }));
  return {
    params,
    body: { ...params, spec: {}, secretInputs },
    admin: `${params.name}-admin-password-ref`,
    license: `${params.name}-license-secret-name`,
  };
}

test('each value goes into a new Secret that belongs to the resource and is never shown', async ({
  portal,
  cluster,
  widgets,
}) => {
  const client = portal.as('team-a-dev');
  const { params, body, admin, license } = request(widgets.name);
  expect((await client.getOffering({ params })).secretInputs).toEqual([
    ADMIN,
    LICENSE,
  ]);

  const preview = await client.createResource({
    body,
    query: { dryRun: true },
  });
  expect(JSON.stringify(preview)).not.toContain(body.secretInputs[0].value);
  expect(await cluster.find(refTo(SECRET, admin, 'team-a'))).toBeUndefined();

  const first = await client.createResource({
    body: { ...body, requestId: 'once' },
  });
  const xr = await cluster.get(refTo(widgets.type, params.name, 'team-a'));
  expect(xr.spec).toMatchObject({
    adminPasswordRef: { name: admin, key: 'password', namespace: 'team-a' },
    licenseSecretName: license,
  });
  expect(
    await client.createResource({ body: { ...body, requestId: 'once' } }),
  ).toMatchObject({ name: params.name, uid: Reflect.get(first, 'uid') });

  // Not even when the resource names it as its connection Secret.
  await cluster.patch(xr, {
    spec: { writeConnectionSecretToRef: { name: admin } },
  });
  for (const [i, secret] of [admin, license].entries()) {
    expect(await cluster.secret(secret, 'team-a')).toEqual({
      password: body.secretInputs[i].value,
    });
    expect(
      (await cluster.get(refTo(SECRET, secret, 'team-a'))).metadata
        .ownerReferences,
    ).toMatchObject([{ uid: xr.metadata.uid }]);
    expect(
      await statusOf(client.revealConnection({ params, body: { secret } })),
    ).toBe(404);
  }
  expect((await client.getConnection({ params })).secrets).toEqual([]);
});

test('an existing Secret is never overwritten', async ({
  portal,
  cluster,
  scratch,
  widgets,
}) => {
  const { params, body, admin, license } = request(widgets.name);
  await scratch.create({
    ...SECRET,
    metadata: { name: license, namespace: 'team-a' },
    stringData: { password: 'theirs' },
  });

  await expect(
    portal.as('team-a-dev').createResource({ body }),
  ).rejects.toMatchObject({ status: 409, fieldErrors: [{ path: LICENSE }] });
  expect(await cluster.secret(license, 'team-a')).toEqual({
    password: 'theirs',
  });
  expect(await cluster.find(refTo(SECRET, admin, 'team-a'))).toBeUndefined();
  expect(
    await cluster.find(refTo(widgets.type, params.name, 'team-a')),
  ).toBeUndefined();
});

test('a create that fails leaves nothing behind', async ({
  portal,
  cluster,
  scratch,
  widgets,
}) => {
  const namespace = await scratch.namespace('team-a');
  await untilOffered(portal, widgets.name, namespace);
  const { body } = request(widgets.name, namespace);
  const client = portal.as('team-a-dev');

  // The API server refuses the resource itself.
  expect(
    await statusOf(
      client.createResource({
        body: { ...body, spec: { password: `${plantedPassword()}!` } },
      }),
    ),
  ).toBe(422);
  expect(await cluster.list(SECRET, { namespace })).toEqual([]);

  // Each Secret alone fits, so this fails only after the resource and the first Secret exist.
  const quota = await cluster.create({
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata: { name: 'one', namespace },
    spec: { hard: { secrets: '1' } },
  });
  await cluster.until(quota, 'counted', ({ status }) => status?.used);
  await client.createResource({ body, query: { dryRun: true } });
  await expect(client.createResource({ body })).rejects.toMatchObject({
    status: 422,
    message: expect.stringContaining('exceeded quota'),
  });
  for (const type of [widgets.type, SECRET])
    await expect
      .poll(async () => (await cluster.list(type, { namespace })).length)
      .toBe(0);
});

test('only marked fields take a value, and not beside a reference', async ({
  portal,
  widgets,
}) => {
  const { body } = request(widgets.name);
  const value = plantedPassword('input');
  for (const [change, message] of [
    [
      { secretInputs: [{ path: ['spec', 'size'], value }] },
      'not a secret input',
    ],
    [
      { secretInputs: [{ path: ['metadata', 'name'], value }] },
      'not a secret input',
    ],
    [{ spec: { adminPasswordRef: { name: 'other' } } }, 'not both'],
  ]) {
    const reply = await portal.api('team-a-dev', '/resources', {
      method: 'POST',
      body: Object.assign({}, body, change),
    });
    expect([reply.status, (await reply.json()).error.message]).toEqual([
      422,
      expect.stringContaining(String(message)),
    ]);
  }
});
