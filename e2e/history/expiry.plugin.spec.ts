import { expect } from '../harness';
import { statusOf } from '../security/widgets';
import {
  approval,
  expectNotices,
  expectStory,
  historyOf,
  idOf,
  test,
} from './fixtures';

const inSeconds = (seconds: number) =>
  new Date(Date.now() + seconds * 1000).toISOString();
const CREATED = 'create applied team-a-dev';
const PORTAL = 'plugin:crossplane-portal';

async function setLinks(client, params, links) {
  const { uid, spec } = await client.getResource({ params });
  return client.updateResource({
    params,
    body: { uid, base: spec, spec, ...links },
  });
}

test('only what is set to be deleted goes at its time, after a warning, unless it is extended', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, addressOf, refOf } = await governed([]);
  const [doomed, dated, extended] = [addressOf(), addressOf(), addressOf()];
  const expiresAt = inSeconds(8);
  const onExpiry = 'delete';
  await team.createResource({
    body: { ...extended, spec: {}, expiresAt, onExpiry },
  });
  await setLinks(team, extended, { expiresAt: inSeconds(86_400) });
  await team.createResource({ body: { ...dated, spec: {}, expiresAt } });
  expect(
    await team.createResource({
      body: { ...doomed, spec: {}, expiresAt, onExpiry },
    }),
  ).toMatchObject({ expiresAt, onExpiry });

  await cluster.untilGone(refOf(doomed));
  await expectStory(team, doomed).toEqual([
    CREATED,
    `delete applied ${PORTAL}`,
  ]);
  const [deleted] = await historyOf(team, doomed);
  expect(deleted.createdAt >= expiresAt).toBe(true);
  expect(deleted.reason).toBe(`It expired at ${expiresAt}.`);
  await expectNotices(plugin, doomed.name).toEqual([
    'group:default/team-a: Deleting Widget it was applied',
  ]);
  expect(
    plugin.notifications.map(({ payload }) => payload.title),
  ).toContainEqual(
    expect.stringContaining(`${doomed.name} is to be deleted on`),
  );
  for (const params of [dated, extended])
    expect(
      (await cluster.get(refOf(params))).metadata.deletionTimestamp,
    ).toBeUndefined();

  const { onExpiry: left } = await setLinks(team, extended, {
    expiresAt: null,
  });
  expect(left).toBeUndefined();
});

test('protection holds an expiry up, which is said once, until it is lifted', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, create, addressOf, refOf } = await governed([]);
  const params = addressOf();
  await create({}, {}, params);
  await team.setProtection({ params, body: { enabled: true } });
  const { warnings } = await setLinks(team, params, {
    expiresAt: '2020-01-01',
    onExpiry: 'delete',
  });
  expect(warnings.join()).toContain('deleted at once');

  await expectStory(team, params).toContain(`delete failed ${PORTAL}`);
  expect((await historyOf(team, params))[0].note).toMatch(/protect/);
  await expectNotices(plugin, params.name).toEqual([
    'group:default/team-a: Deleting Widget it failed',
  ]);
  await team.setProtection({ params, body: { enabled: false } });
  await cluster.untilGone(refOf(params));
  const deletes = (await historyOf(team, params)).filter(
    one => one.action === 'delete',
  );
  expect(deletes.map(({ state }) => state)).toEqual(['applied', 'failed']);
});

test('an expiry waits for approval, and one that was moved meanwhile deletes nothing', async ({
  governed,
  cluster,
}) => {
  const { team, plugin, addressOf, refOf } = await governed([
    approval('true', { verbs: ['delete'] }),
  ]);
  const admin = plugin.portal.as('platform-admin');
  const params = addressOf();
  await team.createResource({
    body: { ...params, spec: {}, expiresAt: '2020-01-01', onExpiry: 'delete' },
  });
  const approve = async () => {
    await expectStory(team, params).toContain(
      `delete awaiting-approval ${PORTAL}`,
    );
    const [{ id }] = await historyOf(team, params, {
      state: 'awaiting-approval',
    });
    return () => admin.approveChange({ params: { id }, body: {} });
  };
  const late = await approve();
  await setLinks(team, params, { expiresAt: inSeconds(3600) });
  expect(await historyOf(team, params, { state: 'outdated' })).toHaveLength(1);
  expect((await late()).state).toBe('outdated');

  // Nobody turned it down, so the first date asks again.
  await setLinks(team, params, { expiresAt: '2020-01-01' });
  await approve();

  await setLinks(team, params, { expiresAt: '2020-01-02' });
  expect((await (await approve())()).state).toBe('applied');
  await cluster.untilGone(refOf(params));
});

test('bringing a deletion about or nearer takes the right to delete', async ({
  governed,
}) => {
  const restrictions = [{ verbs: ['delete'], exceptGroups: ['platform'] }];
  const { team, plugin, addressOf } = await governed([], {
    config: [{ crossplanePortal: { restrictions } }],
  });
  const params = addressOf();
  const body = {
    ...params,
    spec: {},
    expiresAt: '2090-01-02',
    onExpiry: 'delete',
  };
  expect(await statusOf(team.createResource({ body }))).toBe(403);
  const admin = plugin.portal.as('platform-admin');
  await expect(
    admin.createResource({ body: { ...body, expiresAt: undefined } }),
  ).rejects.toThrow('needs an expiry date');
  await admin.createResource({ body });

  expect(
    await statusOf(setLinks(team, params, { expiresAt: '2090-01-01' })),
  ).toBe(403);
  const { change } = await setLinks(team, params, { expiresAt: '2090-01-03' });
  expect(await statusOf(team.revertChange({ params: change, body: {} }))).toBe(
    403,
  );
  await setLinks(team, params, { onExpiry: null });
  expect(await statusOf(setLinks(team, params, { onExpiry: 'delete' }))).toBe(
    403,
  );
});

test('whoever set an expiry does not approve the delete that it asks for', async ({
  governed,
}) => {
  const { team, plugin, create, addressOf } = await governed([
    approval('true', { verbs: ['delete'], approvers: ['team-a'] }),
  ]);
  const params = addressOf();
  await create({}, {}, params);
  await setLinks(team, params, { expiresAt: '2020-01-01', onExpiry: 'delete' });
  await expectStory(team, params).toContain(
    `delete awaiting-approval ${PORTAL}`,
  );
  const [change] = await historyOf(team, params);
  await expect(team.approveChange(idOf({ change }))).rejects.toThrow(
    'You set the expiry',
  );
  expect(change.allowed).toMatchObject({ approve: false, withdraw: true });
  expect(
    await plugin.portal.as('team-a-lead').approveChange(idOf({ change })),
  ).toMatchObject({ state: 'applied' });
});
