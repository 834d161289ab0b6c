/*
 * What a rollout and its rollback say and do once people have stepped in.
 */
import { expect } from '../harness';
import { needsRenderer, test } from '../preview/fixtures';
import {
  at,
  Fleet,
  note,
  previewing as withRenderer,
  statesIn,
} from './fixtures';

const settings = (text: string) => note('login') + note('settings', text);

test.beforeEach(({ state }) => needsRenderer(state));

test("a rollback's impact leaves out those that their team has moved since, as the rollback does", async ({
  cluster,
  scratch,
  team,
  previewing: { portal },
}) => {
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, b: {} });
  await fleet.hold();
  await fleet.publish(settings('two'));
  const rollout = await fleet.until(await fleet.rollOut(), 'done');
  const revision = await fleet.publish(settings('three') + note('extra'));
  await team.setRevision({ params: fleet.address('b'), body: { revision } });
  await fleet.untilAll(one => one.name === 'a' || one.revision === revision);

  expect(await fleet.impact({ rollback: rollout.id })).toMatchObject({
    total: 1,
    verdict: 'changes',
    groups: [{ resources: [{ name: 'a' }] }],
  });
  await fleet.admin.rollBackRollout(at(rollout));
  expect(statesIn(await fleet.until(rollout, 'rolled-back'))).toEqual({
    a: 'rolled-back',
    b: 'changed',
  });
  expect(await fleet.positions()).toEqual({ a: 1, b: 3 });
});

test('a cancelled rollout has nothing moving, and a cancelled rollback can be asked for again', async ({
  cluster,
  scratch,
  state,
  extraPlugin,
  previewing,
}) => {
  const fleet = await Fleet.start({
    cluster,
    scratch,
    portal: previewing.portal,
  });
  await fleet.add({ a: {}, b: {} });
  await fleet.hold();
  const [first] = fleet.revisions;
  const policy = {
    name: 'going-back',
    offerings: [fleet.offer.name],
    when: `object.spec.crossplane.compositionRevisionRef.name == "${first}"`,
    effect: 'approve',
    approvers: ['group:default/team-a'],
    message: 'Going back needs the team.',
  };
  const { portal, stop } = await extraPlugin({
    clusters: withRenderer(state),
    config: [{ crossplanePortal: { policies: [policy] } }],
  });
  fleet.admin = portal.as('platform-admin');
  await fleet.publish(settings('two'));
  await fleet.untilAll(({ health }) => health === 'ready');

  const rollout = await fleet.rollOut({ soakSeconds: 3600 });
  const read = () => fleet.admin.getRollout({ params: at(rollout).params });
  const states = async () => statesIn(await read());
  await fleet.until(rollout, ({ step }) => step?.type === 'soaking');
  await fleet.admin.cancelRollout(at(rollout));
  await expect.poll(states).toEqual({ a: 'moved', b: 'beyond-waves' });
  expect((await read()).resources[0].note).toContain('cancelled before');

  async function rollBack() {
    await fleet.admin.rollBackRollout(at(rollout));
    const { resources } = await fleet.until(
      rollout,
      now => statesIn(now).a === 'awaiting-approval',
    );
    return { id: resources[0].change };
  }
  await rollBack();
  expect((await fleet.admin.pauseRollout(at(rollout))).warnings).toContainEqual(
    expect.stringContaining('once it is approved or merged'),
  );
  await fleet.admin.cancelRollout(at(rollout));
  await expect.poll(states).toEqual({ a: 'beyond-waves', b: 'beyond-waves' });
  expect(await fleet.positions()).toEqual({ a: 2, b: 1 });

  expect(await fleet.impact({ rollback: rollout.id })).toMatchObject({
    total: 1,
  });
  await portal
    .as('team-a-dev')
    .approveChange({ params: await rollBack(), body: {} });
  await fleet.until(rollout, 'rolled-back');
  expect(await fleet.positions()).toEqual({ a: 1, b: 1 });
  await stop();
});
