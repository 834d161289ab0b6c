import { panel, pathOf } from '../ui/pages';
import {
  AVAILABLE,
  expect,
  kinds,
  part,
  SYNCED,
  test,
  unsynced,
} from './Workshop';

test('an admin reads the team’s name where the team reads “your team”', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const bucket = await cluster.untilReady(await scratch.example('bucket'));
  await cluster.pause(bucket);
  for (const [user, title] of [
    ['platform-admin', 'team-a needs to act'],
    ['team-a-dev', 'Your team needs to act'],
  ] as const) {
    const page = await openAs(user, pathOf(bucket));
    await expect(page.getByRole('note')).toContainText(title);
  }
});

test('the open overview follows two resources that fail alike, one of them paused', async ({
  workshop,
  cluster,
  openAs,
}) => {
  const failing = await Promise.all(
    [1, 2].map(async () => {
      const child = part(kinds.managed, { spec: {} });
      const built = await workshop.build([child]);
      await workshop.until(built.params, { health: 'ready' });
      await workshop.report(child, [
        AVAILABLE,
        unsynced('update failed: the region is closed for repairs'),
      ]);
      return { ...built, child };
    }),
  );
  const [first, second] = failing.sort((a, b) => (a.name < b.name ? -1 : 1));
  await cluster.pause(second.xr);
  await workshop.until(second.params, {
    health: 'paused',
    mustAct: 'platform',
  });

  const page = await openAs('platform-admin', '/infrastructure/platform');
  const failures = panel(page, 'Work queue');
  await expect(failures).toContainText(first.child.metadata.name);
  await expect(failures).toContainText(second.name);

  await workshop.report(first.child, [AVAILABLE, SYNCED]);
  await expect(failures).toContainText(second.child.metadata.name);
  await expect(failures).not.toContainText(first.name);
  await expect(failures).not.toContainText(first.child.metadata.name);

  await workshop.report(second.child, [AVAILABLE, SYNCED]);
  await expect(failures).not.toContainText(second.name);
});
