import { NAMESPACE, refTo } from 'sandbox';
import { expect, plantedPassword, unique } from '../harness';
import { statusOf, widgetWithSecret } from '../security/widgets';
import {
  changeOf,
  DEV,
  expectStory,
  field,
  historyOf,
  idOf,
  test,
} from './fixtures';

const patchOf = (spec: object) => [
  '--type=merge',
  '-p',
  JSON.stringify({ spec }),
];

test('each change is recorded once, by the portal or by other means, and outlives its resource', async ({
  governed,
  cluster,
}) => {
  const { team, addressOf, refOf, offer, namespace } = await governed([]);
  const params = addressOf();
  const kubectl = (verb: string, ...args: string[]) =>
    cluster.kubectl(verb, offer.name, params.name, '-n', namespace, ...args);
  const created = await team.createResource({
    body: { ...params, spec: { size: 12, extra: 1 }, reason: ' For the shop ' },
  });
  await cluster.untilReady(refOf(params));
  const { uid, spec: base } = await team.getResource({ params });
  const edited = await team.updateResource({
    params,
    body: { uid, base, spec: { ...base, size: 15 }, reason: 'It is full' },
  });
  await kubectl('patch', ...patchOf({ size: 12 }));
  await kubectl('label', 'colour=blue');
  await team.setPaused({ params, body: { paused: true } });
  await team.setPaused({ params, body: { paused: false } });
  const again = await team.setPaused({ params, body: { paused: false } });
  await kubectl('patch', ...patchOf({ extra: null }));
  await team.reconcile({ params, body: {} });
  await kubectl('delete');

  expect(again.change).toBeUndefined();
  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    'edit applied team-a-dev',
    'edit applied kubectl-patch',
    'pause applied team-a-dev',
    'resume applied team-a-dev',
    'edit applied unknown',
    'reconcile applied team-a-dev',
    'delete applied unknown',
  ]);
  const [first, second, third] = (await historyOf(team, params)).reverse();
  expect(first).toMatchObject({
    ...params,
    ...created.change,
    uid,
    origin: 'portal',
    requestedBy: DEV,
    reason: 'For the shop',
    cost: { currency: 'EUR', after: 12 },
  });
  expect(first.diff).toContainEqual(field('size', undefined, 12));
  expect(second).toEqual(await changeOf(team, edited));
  expect(second).toMatchObject({
    reason: 'It is full',
    diff: [field('size', 12, 15)],
    cost: { before: 12, after: 15 },
  });
  expect(third).toMatchObject({
    origin: 'cluster',
    diff: [field('size', 15, 12)],
  });
});

test('a repeated request is one change, and one that the cluster refuses has failed', async ({
  governed,
}) => {
  const { team, addressOf, namespace } = await governed([]);
  const body = { ...addressOf(), spec: {}, requestId: 'once' };
  const { change } = await team.createResource({ body });
  expect((await team.createResource({ body })).change).toEqual(change);
  await team.createResource({ body, query: { dryRun: true } });
  await expect(
    team.createResource({ body: { ...body, requestId: 'twice' } }),
  ).rejects.toMatchObject({ status: 409 });

  const { items } = await team.listChanges({ query: { namespace } });
  expect(items).toMatchObject([
    { state: 'failed', note: expect.stringContaining('already exists') },
    change,
  ]);
});

test('a masked value is recorded as changed, and never by its value', async ({
  governed,
  cluster,
}) => {
  const { team, edit, addressOf, refOf } = await governed([]);
  const params = addressOf();
  const password = plantedPassword();
  await team.createResource({
    body: { ...params, spec: { password }, reason: `It is ${password}` },
  });
  const both = await edit(params, { password: plantedPassword(), size: 11 });
  await cluster.patch(refOf(params), { spec: { password: plantedPassword() } });

  await expectStory(team, params).toHaveLength(3);
  const masked = field('password', '[redacted]', '[redacted]');
  const [outside, , made] = await historyOf(team, params);
  expect(outside).toMatchObject({ diff: [masked], allowed: { revert: false } });
  expect(made.reason).toBe('It is [redacted]');

  const { warnings, diff } = await team.revertChange({
    ...idOf(both),
    query: { dryRun: true },
  });
  expect(diff).toEqual([field('size', 11, 10)]);
  expect(warnings.join(' ')).toMatch(/not bring back data.*spec\.password/);
  await expect(
    team.revertChange({ params: { id: outside.id }, body: {} }),
  ).rejects.toThrow('masked ones never are');
});

test('an undo is a new change, and is refused where a field has changed since', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, edit, addressOf, refOf } = await governed([
    {
      name: 'min',
      when: 'object.spec.ratio < 1.0',
      effect: 'deny',
      message: 'No.',
    },
  ]);
  const params = addressOf();
  const created = await create({}, {}, params);
  const resized = await edit(params, { size: 30, extra: 1 });
  await edit(params, { ratio: 2 });
  await expect(
    statusOf(plugin.portal.as('platform-viewer').revertChange(idOf(resized))),
  ).resolves.toBe(403);

  const undone = await team.revertChange({
    ...idOf(resized),
    body: { reason: 'Too dear' },
  });
  const { spec } = await cluster.get(refOf(params));
  expect([spec.size, spec.extra, spec.ratio]).toEqual([10, undefined, 2]);
  expect(await changeOf(team, undone)).toMatchObject({
    state: 'applied',
    reverts: resized.change.id,
    reason: 'Too dear',
    cost: { before: 30, after: 10 },
  });
  await expect(team.revertChange(idOf(resized))).rejects.toMatchObject({
    status: 409,
    fieldErrors: expect.arrayContaining([
      expect.objectContaining({ path: ['spec', 'size'] }),
    ]),
  });
  await expect(team.revertChange(idOf(created))).rejects.toThrow(
    'Delete the resource instead',
  );

  await cluster.patch(refOf(params), { spec: { ratio: 0.5 } });
  const mended = await edit(params, { ratio: 3 });
  await expect(team.revertChange(idOf(mended))).rejects.toThrow('No.');
});

test('a pause, a pin, a protection and a link are undone too', async ({
  governed,
  cluster,
}) => {
  const { team, create, addressOf, refOf } = await governed([]);
  const params = addressOf();
  await create({}, {}, params);
  await cluster.untilReady(refOf(params));
  const before = await team.getResource({ params });
  const { uid, spec, composition } = before;
  const writes = [
    () => team.setPaused({ params, body: { paused: true } }),
    () =>
      team.setRevision({ params, body: { revision: composition.revision } }),
    () => team.setProtection({ params, body: { enabled: true } }),
    () =>
      team.updateResource({
        params,
        body: { uid, base: spec, spec, components: ['shop'] },
      }),
  ];
  const stateOf = async () => {
    const now = await team.getResource({ params });
    const paused = now.manifest.metadata.annotations['crossplane.io/paused'];
    return [paused, now.composition.pinned, now.protected, now.components];
  };
  for (const write of writes) {
    const made = await write();
    expect(await stateOf()).not.toEqual([undefined, false, false, []]);
    await team.revertChange(idOf(made));
    expect(await stateOf()).toEqual([undefined, false, false, []]);
  }
  await expectStory(team, params).toEqual(
    [
      'create',
      'pause',
      'resume',
      'revision',
      'revision',
      'protect',
      'unprotect',
      'edit',
      'edit',
    ].map(action => `${action} applied team-a-dev`),
  );
});

test('a later owner of the name or of the namespace does not inherit the history', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, addressOf, refOf, namespace } = await governed(
    [],
  );
  const params = addressOf();
  const other = plugin.portal.as('team-b-dev');
  const first = await create({ size: 1 }, {}, params);
  await team.deleteResource({ params, query: { reason: 'Done with it' } });
  await cluster.untilGone(refOf(params));
  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    'delete applied team-a-dev',
  ]);

  await expect(() => create({ size: 2 }, {}, params)).toPass();
  expect(await historyOf(team, params)).toMatchObject([{ cost: { after: 2 } }]);
  expect(await historyOf(team, params, { uid: first.uid })).toMatchObject([
    { reason: 'Done with it', cost: { before: 1, after: 0 } },
    first.change,
  ]);

  await cluster.patch(refTo(NAMESPACE, namespace), {
    metadata: { annotations: { 'backstage.io/owner': 'team-b' } },
  });
  await expect.poll(() => statusOf(historyOf(team, params))).toBe(403);
  await other.setPaused({ params, body: { paused: true } });
  await expectStory(other, params).toEqual(['pause applied team-b-dev']);
  for (const client of [team, other])
    expect(await statusOf(changeOf(client, first))).toBe(404);
  const listed = async client =>
    (await client.listChanges({ query: { namespace } })).items;
  expect(await listed(team)).toEqual([]);
  expect(await listed(other)).toHaveLength(1);
  expect(await listed(plugin.portal.as('platform-viewer'))).toHaveLength(4);
});

test('the activity has health and reveals, and is paged, searched and exported', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, offer, namespace, addressOf } = await governed([]);
  const { xr, params, secret } = await widgetWithSecret(
    cluster,
    offer,
    namespace,
    {
      password: plantedPassword(),
    },
  );
  const activity = async (query = {}) =>
    (await team.getResourceActivity({ params, query })).items;
  await expect.poll(activity).toHaveLength(1);
  await expect(() =>
    team.revealConnection({ params, body: { secret } }),
  ).toPass();
  await cluster.resume(xr);
  await expect
    .poll(() => activity({ type: 'health' }))
    .toContainEqual(expect.objectContaining({ before: 'paused' }));
  expect(await activity({ type: 'reveal' })).toMatchObject([
    { by: DEV, secret },
  ]);

  const names = [1, 2, 3, 4, 5].map(() => unique('paged'));
  for (const name of names)
    await team.createResource({
      body: { ...addressOf(name), spec: {}, reason: `=SUM(1) 100% ${name}` },
    });
  const found = [];
  let cursor;
  do {
    const query = { namespace, q: '100% SUM', limit: 2, cursor };
    const page = await team.listChanges({ query });
    found.push(page.items.map(({ name }) => name));
    cursor = page.nextCursor;
  } while (cursor);
  const [a, b, c, d, e] = names;
  expect(found).toEqual([[e, d], [c, b], [a]]);
  const count = async query =>
    (await team.listChanges({ query: { namespace, ...query } })).totalItems;
  expect(await count({ q: '1_0' })).toBe(0);
  expect(await count({ name: [a, b] })).toBe(2);
  expect(await count({ owner: 'team-b' })).toBe(0);
  expect(await count({ requestedByMe: true, state: 'applied' })).toBe(5);
  await expect.poll(() => count({ health: 'ready' })).toBe(5);

  const query = { namespace };
  const csv = await plugin.portal
    .as('platform-admin')
    .exportActivity({ query });
  expect(csv).toContain(`"'=SUM(1) 100% ${a}"`);
  expect(csv).toContain(`"reveal","","","","${DEV}","","${secret}"`);
  const foreign = await plugin.portal
    .as('team-b-dev')
    .exportActivity({ query });
  expect(foreign.trim().split('\n')).toHaveLength(1);
});

test('entries go after the retention time, but not a change that still waits', async ({
  governed,
}) => {
  const { team, create, namespace } = await governed(
    [
      {
        name: 'a',
        when: 'object.spec.size > 20',
        effect: 'approve',
        approvers: ['platform'],
        message: 'Ask.',
      },
    ],
    {
      config: [
        { crossplanePortal: { history: { retentionDays: 3 / 86_400 } } },
      ],
    },
  );
  await create({ size: 21 });
  await create({});
  const states = async () =>
    (await team.listChanges({ query: { namespace } })).items.map(
      one => one.state,
    );
  expect(await states()).toEqual(['applied', 'awaiting-approval']);
  await expect.poll(states).toEqual(['awaiting-approval']);
});

test('protection that is as asked already is no change', async ({
  governed,
}) => {
  const { team, create, addressOf } = await governed([]);
  const params = addressOf();
  await create({}, {}, params);
  const recorded = [];
  for (const enabled of [false, true, true, false, false]) {
    const { change } = await team.setProtection({ params, body: { enabled } });
    recorded.push(!!change);
  }
  expect(recorded).toEqual([false, true, false, true, false]);
});

test('the history of a deleted namespace stays with its last owners', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, addressOf, refOf, namespace } = await governed(
    [],
  );
  const params = addressOf();
  const created = await create({}, {}, params);
  await cluster.untilReady(refOf(params));
  await cluster.delete(refTo(NAMESPACE, namespace));
  await cluster.untilGone(refTo(NAMESPACE, namespace));
  await expect.poll(() => statusOf(team.getResource({ params }))).not.toBe(404);

  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    'delete applied unknown',
  ]);
  const other = plugin.portal.as('team-b-dev');
  expect(await statusOf(historyOf(other, params))).toBe(403);
  expect(await statusOf(changeOf(other, created))).toBe(404);
});
