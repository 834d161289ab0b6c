import { mockCredentials } from '@backstage/backend-test-utils';
import { NAMESPACE, refTo, XRD } from 'sandbox';
import { expect, plantedPassword } from '../harness';
import { withoutGroups } from '../harness/plugin/org';
import { statusOf, untilOffered } from '../security/widgets';
import {
  ADMIN,
  approval,
  DEV,
  expectNotices,
  expectState,
  expectStory,
  field,
  idOf,
  test,
} from './fixtures';

test('a change waits for its approver, who is told, and is then applied in its requester’s name', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, addressOf, refOf, namespace } = await governed([
    approval(),
  ]);
  const admin = plugin.portal.as('platform-admin');
  const params = addressOf();
  const body = {
    ...params,
    spec: { size: 21 },
    reason: 'Growth',
    requestId: 'r',
  };
  expect((await create({ size: 21 }, { dryRun: true })).policies).toEqual([
    {
      name: 'large',
      effect: 'approve',
      message: 'Ask the platform team.',
      approvers: ['group:default/platform'],
    },
  ]);

  const reply = await plugin.portal.api('team-a-dev', '/resources', {
    method: 'POST',
    body,
  });
  const held = await reply.json();
  expect([reply.status, held.uid, held.change.state]).toEqual([
    202,
    '',
    'awaiting-approval',
  ]);
  expect(held.warnings[0]).toMatch(/Nothing has changed yet.*platform/);
  expect((await team.createResource({ body })).change).toEqual(held.change);
  expect(await cluster.find(refOf(params))).toBeUndefined();

  const inbox = async client =>
    (await client.listChanges({ query: { namespace, awaitingMe: true } }))
      .items;
  expect(await inbox(team)).toEqual([]);
  expect(await inbox(admin)).toMatchObject([
    {
      ...held.change,
      reason: 'Growth',
      cost: { after: 21 },
      diff: expect.arrayContaining([field('size', undefined, 21)]),
      allowed: { approve: true },
    },
  ]);
  const asked =
    'group:default/platform: Creating Widget it needs your approval';
  await expectNotices(plugin, params.name).toEqual([asked]);

  expect(
    await admin.approveChange({ ...idOf(held), body: { comment: 'Fine' } }),
  ).toMatchObject({
    state: 'applied',
    approvals: [{ policy: 'large', approvedBy: ADMIN }],
    decisions: [{ by: ADMIN, decision: 'approved', comment: 'Fine' }],
  });
  expect((await team.getResource({ params })).requestedBy).toBe(DEV);
  await expectNotices(plugin, params.name).toEqual([
    asked,
    `${DEV}: Creating Widget it was applied`,
  ]);
  expect(await inbox(admin)).toEqual([]);
  expect((await team.createResource({ body })).change).toEqual({
    id: held.change.id,
    state: 'applied',
  });
  await expectStory(team, params).toEqual(['create applied team-a-dev']);
});

test('only a person among its approvers decides, and never its requester', async ({
  governed,
  cluster,
}) => {
  const services = [
    { subject: 'external:demo-service', verbs: ['read', 'create', 'update'] },
  ];
  const { team, plugin, create, refOf, namespace } = await governed(
    [approval(undefined, { approvers: ['team-a', 'team-b'] })],
    { config: [{ crossplanePortal: { services } }] },
  );
  const held = await create({ size: 21 });
  const statuses = async (route: string, callers: string[], body = {}) => {
    const all = [];
    for (const caller of callers) {
      const path = `/changes/${held.change.id}/${route}`;
      all.push(
        (await plugin.portal.api(caller, path, { method: 'POST', body }))
          .status,
      );
    }
    return all;
  };
  const others = ['team-a-dev', 'platform-admin', 'platform-viewer', 'service'];
  for (const route of ['approve', 'reject'])
    expect(await statuses(route, ['anonymous', ...others])).toEqual([
      401, 403, 403, 403, 403,
    ]);
  expect(await statuses('withdraw', ['team-b-dev', 'platform-viewer'])).toEqual(
    [403, 403],
  );
  expect(
    await statuses('secrets', ['team-a-lead', 'team-a-dev'], { values: [] }),
  ).toEqual([403, 409]);

  const token = mockCredentials.user.token('user:default/team-a-lead', {
    actor: { subject: 'plugin:mcp-actions' },
  });
  const forAssistant = await plugin.portal.api(
    'anonymous',
    `/changes/${held.change.id}/approve`,
    {
      method: 'POST',
      body: {},
      headers: { authorization: `Bearer ${token}` },
    },
  );
  expect(await forAssistant.text()).toContain(
    'not through a template or an assistant',
  );

  // An approver from another team sees this change, and nothing else of the namespace.
  const outsider = plugin.portal.as('team-b-dev');
  await create({});
  expect(
    (await outsider.listChanges({ query: { namespace } })).items,
  ).toMatchObject([held.change]);
  expect(await statusOf(outsider.getHistory({ params: held }))).toBe(403);
  const rejected = await outsider.rejectChange({
    ...idOf(held),
    body: { comment: 'Too much' },
  });
  expect(rejected.state).toBe('rejected');
  await expectNotices(plugin, held.name).toContain(
    `${DEV}: Creating Widget it was rejected`,
  );
  await expect(
    plugin.portal.as('team-a-lead').approveChange(idOf(held)),
  ).rejects.toThrow('has been rejected');

  const second = await create({ size: 22 });
  expect((await team.withdrawChange(idOf(second))).state).toBe('withdrawn');
  expect(await statusOf(outsider.approveChange(idOf(second)))).toBe(409);
  for (const one of [held, second])
    expect(await cluster.find(refOf(one))).toBeUndefined();
});

test('each rule needs its own approval, and approvers at once apply a change once', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, edit, addressOf, refOf } = await governed([
    approval(undefined, { approvers: ['platform', 'platform-viewers'] }),
    approval('cost.after > 25', { name: 'dear', approvers: ['team-a-leads'] }),
  ]);
  const [admin, viewer, lead] = [
    'platform-admin',
    'platform-viewer',
    'team-a-lead',
  ].map(user => plugin.portal.as(user));
  const params = addressOf();
  await create({}, {}, params);
  const { metadata } = await cluster.untilReady(refOf(params));
  const held = await edit(params, { size: 30 });

  expect((await lead.approveChange(idOf(held))).state).toBe(
    'awaiting-approval',
  );
  await expect(lead.approveChange(idOf(held))).rejects.toThrow(
    'now waits for group:default/platform',
  );
  const statuses = await Promise.all(
    [admin, viewer].map(one => statusOf(one.approveChange(idOf(held)))),
  );
  expect(statuses.sort()).toEqual([200, 409]);
  const after = await cluster.get(refOf(params));
  expect([after.spec.size, after.metadata.generation]).toEqual([
    30,
    metadata.generation + 1,
  ]);
  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    'edit applied team-a-dev',
  ]);
});

test('a change whose field has moved is outdated, and others’ edits to other fields are kept', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, edit, addressOf, refOf } = await governed([
    approval('oldObject != null && object.spec.size > oldObject.spec.size'),
  ]);
  const admin = plugin.portal.as('platform-admin');
  const params = addressOf();
  await create({}, {}, params);
  const moved = await edit(params, { size: 30 });
  await cluster.patch(refOf(params), { spec: { size: 11 } });
  expect((await admin.approveChange(idOf(moved))).state).toBe('outdated');

  const [kept, overtaken] = [
    await edit(params, { size: 31 }),
    await edit(params, { size: 32 }),
  ];
  await edit(params, { extra: 5 });
  expect((await admin.approveChange(idOf(kept))).state).toBe('applied');
  expect((await cluster.get(refOf(params))).spec).toMatchObject({
    size: 31,
    extra: 5,
  });
  await expectState(team, overtaken).toBe('outdated');

  const orphaned = await edit(params, { size: 40 });
  await cluster.delete(refOf(params));
  await expectState(team, orphaned).toBe('outdated');
});

test('access and policy are checked again at the approval', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, namespace } = await governed([
    approval(),
    {
      name: 'budget',
      when: 'cost.namespaceAfter > 50',
      effect: 'deny',
      message: 'Over budget.',
    },
    approval("'frozen' in namespaceObject.metadata.labels", {
      name: 'frozen',
      approvers: ['team-a-leads'],
    }),
  ]);
  const admin = plugin.portal.as('platform-admin');
  const label = metadata =>
    cluster.patch(refTo(NAMESPACE, namespace), { metadata });
  const [first, second, third] = [
    await create({ size: 28 }),
    await create({ size: 27 }),
    await create({ size: 21 }),
  ];
  await admin.approveChange(idOf(first));
  expect(await admin.approveChange(idOf(second))).toMatchObject({
    state: 'failed',
    note: 'Over budget.',
  });

  await label({ labels: { frozen: 'yes' } });
  expect(await admin.approveChange(idOf(third))).toMatchObject({
    state: 'awaiting-approval',
    approvals: [{ approvedBy: ADMIN }, { policy: 'frozen' }],
  });

  await label({ annotations: { 'backstage.io/owner': 'team-b' } });
  await expect
    .poll(() => statusOf(team.getResource({ params: first })))
    .toBe(403);
  expect(
    await plugin.portal.as('team-a-lead').approveChange(idOf(third)),
  ).toMatchObject({
    state: 'failed',
    note: expect.stringContaining('You may not create'),
  });
});

test('secret values are not kept, and are entered again after the approval', async ({
  governed,
  cluster,
  scratch,
}) => {
  const { team, plugin, edit, namespace } = await governed([approval()]);
  const admin = plugin.portal.as('platform-admin');
  const text = { type: 'string' };
  const offer = await scratch.offer({
    spec: {
      type: 'object',
      properties: {
        size: { type: 'integer' },
        password: { ...text, minLength: 12 },
        url: text,
        license: { ...text, 'x-ui-widget': 'secret' },
      },
    },
  });
  await untilOffered(plugin.portal, offer.name, namespace);
  const params = {
    cluster: 'local',
    offering: offer.name,
    namespace,
    name: 'vault',
  };
  const [password, license] = [plantedPassword(), plantedPassword()];
  const url = `https://me:${plantedPassword()}@db.example.org`;
  const held = await team.createResource({
    body: {
      ...params,
      spec: { size: 21, password, url },
      secretInputs: [{ path: ['spec', 'license'], value: license }],
    },
  });
  const enter = (change, values) =>
    team.enterSecrets({
      ...idOf(change),
      body: {
        values: Object.entries(values).map(([key, value]) => ({
          path: ['spec', key],
          value,
        })),
      },
    });
  await expect(enter(held, { password, url, license })).rejects.toThrow(
    'still waits for approval',
  );
  expect(await admin.approveChange(idOf(held))).toMatchObject({
    state: 'awaiting-secrets',
    secretFields: [
      ['spec', 'password'],
      ['spec', 'url'],
      ['spec', 'license'],
    ],
  });
  await expectNotices(plugin, 'vault').toContain(
    `${DEV}: Creating Widget it needs you to enter its secret values again`,
  );

  for (const [values, message] of [
    [{ password, url }, 'spec.license: Enter this value'],
    [{ password, url, license, size: '99' }, 'spec.size is not a secret field'],
    [{ password: 'short', url, license }, 'spec.password'],
    [
      { password, url: 'https://elsewhere.example.org', license },
      'this holds none',
    ],
  ])
    await expect(enter(held, values)).rejects.toThrow(message);
  expect((await enter(held, { password, url, license })).state).toBe('applied');
  const ref = refTo(offer.type, 'vault', namespace);
  expect((await cluster.get(ref)).spec).toMatchObject({ password, url });
  expect(await cluster.secret('vault-license', namespace)).toEqual({
    password: license,
  });

  // The approval tells nobody whether the new value is the old one.
  const rotated = await edit(params, { password });
  const untouched = await edit(params, { size: 22 });
  expect((await admin.approveChange(idOf(untouched))).state).toBe('applied');
  expect((await admin.approveChange(idOf(rotated))).secretFields).toEqual([
    ['spec', 'password'],
  ]);
  const next = plantedPassword();
  await enter(rotated, { password: next });
  expect((await cluster.get(ref)).spec).toMatchObject({
    size: 22,
    password: next,
    url,
  });

  const comment = `It is ${next}, as in ${url}`;
  const rejected = await admin.rejectChange({
    ...idOf(await edit(params, { size: 23 })),
    body: { comment },
  });
  expect(rejected.decisions).toMatchObject([
    { comment: expect.stringMatching(/^It is \[redacted\], as in /) },
  ]);
  expect(JSON.stringify(rejected)).not.toContain(new URL(url).password);
});

test('a delete can need approval, as its preview says beforehand', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, addressOf, refOf } = await governed([
    approval('preview.destructive', { verbs: ['delete'] }),
    approval(undefined, { name: 'again' }),
  ]);
  const params = addressOf();
  await create({}, {}, params);
  expect((await team.previewDeletion({ params })).policies).toMatchObject([
    { effect: 'approve' },
  ]);
  const held = await team.deleteResource({ params });
  expect(
    (await cluster.get(refOf(params))).metadata.deletionTimestamp,
  ).toBeUndefined();
  await plugin.portal.as('platform-admin').approveChange(idOf(held));
  await cluster.untilGone(refOf(params));
  const story = ['create applied team-a-dev', 'delete applied team-a-dev'];
  await expectStory(team, params).toEqual(story);

  await expect(() => create({ size: 21 }, { dryRun: true }, params)).toPass();
  const again = await create({ size: 21 }, {}, params);
  await expectStory(team, params).toEqual([
    'create awaiting-approval team-a-dev',
  ]);
  await team.withdrawChange(idOf(again));
  await expectStory(team, params).toEqual(story);
});

test('a request lapses, and its requester is told', async ({ governed }) => {
  const { team, plugin, create } = await governed([approval()], {
    config: [{ crossplanePortal: { approvals: { lapseHours: 2 / 3600 } } }],
  });
  const held = await create({ size: 21 });
  await expectState(team, held).toBe('lapsed');
  await expect(
    plugin.portal.as('platform-admin').approveChange(idOf(held)),
  ).rejects.toThrow('has lapsed');
  await expectNotices(plugin, held.name).toContain(
    `${DEV}: Creating Widget it waited too long, and was not applied`,
  );
});

test('the change of a requester who has left the team fails', async ({
  governed,
  cluster,
}) => {
  const { plugin, create, refOf } = await governed([approval()]);
  const held = await create({ size: 21 });
  expect(
    await withoutGroups(DEV, () =>
      plugin.portal.as('platform-admin').approveChange(idOf(held)),
    ),
  ).toMatchObject({
    state: 'failed',
    note: expect.stringContaining('You may not create'),
  });
  expect(await cluster.find(refOf(held))).toBeUndefined();
});

test('a create is outdated once a default that its approver saw has changed', async ({
  governed,
  cluster,
}) => {
  const { plugin, create, offer, refOf } = await governed([approval('true')]);
  const held = await create({});
  const xrd = await cluster.get(refTo(XRD, offer.name));
  const { versions } = xrd.spec;
  versions[0].schema.openAPIV3Schema.properties.spec.properties.size.default = 900;
  await cluster.patch(xrd, { spec: { versions } });
  await expect(async () =>
    expect((await create({}, { dryRun: true })).cost?.after).toBe(900),
  ).toPass();

  expect(
    await plugin.portal.as('platform-admin').approveChange(idOf(held)),
  ).toMatchObject({
    state: 'outdated',
    note: expect.stringContaining('spec.size'),
    diff: expect.arrayContaining([field('size', undefined, 10)]),
  });
  expect(await cluster.find(refOf(held))).toBeUndefined();
});
