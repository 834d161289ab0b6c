import { expect, newDatabase, test } from '../harness';
import { needsRenderer } from '../preview/fixtures';
import { Fleet, note, previewing, statesIn } from './fixtures';

test('another replica carries a rollout on when the one that runs it is killed', async ({
  state,
  cluster,
  scratch,
  extraBackend,
}) => {
  needsRenderer(state);
  test.slow();
  const store = await newDatabase(state, 'fleet');
  const start = () =>
    extraBackend({
      clusters: previewing(state),
      config: [
        {
          backend: { database: { plugin: { 'crossplane-portal': store } } },
          crossplanePortal: { catalog: { clusters: [] } },
        },
      ],
    });
  const first = await start();
  const fleet = await Fleet.start({ cluster, scratch, portal: first.portal });
  await fleet.add({ a: {}, b: {}, c: {} });
  await fleet.hold();
  const revision = await fleet.publish(note('account') + note('settings'));
  const [{ loss }] = (await fleet.impact({ revision })).groups;

  // The second is slower to start than the first is to take the job.
  const starting = start();
  const rollout = await fleet.rollOut({
    soakSeconds: 8,
    acceptDestructive: [loss],
  });
  await fleet.until(rollout, ({ step }) => step?.type === 'soaking');
  await first.program.kill();
  const second = await starting;
  fleet.admin = second.portal.as('platform-admin');
  await expect(() =>
    expect(fleet.rollOut()).rejects.toThrow(rollout.id),
  ).toPass();

  const done = await fleet.until(rollout, 'done');
  expect(statesIn(done)).toEqual({ a: 'moved', b: 'moved', c: 'moved' });
  expect(await fleet.positions()).toEqual({ a: 2, b: 2, c: 2 });
  for (const name of ['a', 'b', 'c']) {
    const params = fleet.address(name);
    const { items } = await fleet.admin.getHistory({ params, query: {} });
    expect(
      items.filter(({ reason }) => reason?.includes(rollout.id)),
    ).toMatchObject([{ state: 'applied' }]);
  }
  await expect
    .poll(async () => (await fleet.page()).compositions[0].revisions[0].deleted)
    .toMatchObject({ kinds: ['ConfigMap'] });
  await second.program.kill();
});
