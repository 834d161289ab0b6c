import { stringify } from 'yaml';
import { expect, test } from '../harness';
import { fact, panel, violations } from '../ui/pages';
import { needsRenderer } from '../preview/fixtures';
import { Fleet, note, stuck } from './fixtures';

test('an admin previews a Composition, holds the fleet, rolls a revision out and rolls it back', async ({
  cluster,
  scratch,
  portal,
  state,
  openAs,
}) => {
  needsRenderer(state);
  test.slow();
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, b: {}, 'team-b/c': {} });
  const { offering } = fleet.params;
  const home = `/infrastructure/platform/offerings/local/${offering}`;
  const page = await openAs('platform-admin', home);
  const button = (name: string) =>
    page.getByRole('button', { name, exact: true });
  const heading = page.getByRole('heading', { level: 2 });
  async function check(name: string) {
    expect.soft(await violations(page), name).toEqual([]);
  }
  await expect(
    page.getByText('3 resources follow the latest revision'),
  ).toBeVisible();

  const renamed = stuck('user') + note('settings');
  await button('Preview a Composition…').click();
  await page.getByLabel('The Composition, as YAML').fill('kind: Secret');
  await button('Preview').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
    'Composition',
  );
  await page
    .getByLabel('The Composition, as YAML')
    .fill(stringify(fleet.composition(renamed)));
  await button('Preview').click();
  const losing = panel(page, '3 resources would lose their ConfigMap');
  await expect(losing).toContainText('Teams: team-a (2), team-b (1)');
  await losing
    .getByRole('button', { name: 'team-b/c (moves at once)' })
    .click();
  await expect(losing).toContainText('Will be deleted');
  await expect(button('Roll out…')).toBeHidden();
  await expect(page.getByText('Previewed', { exact: true })).toBeVisible();
  await expect(page.getByText('hold the offering before')).toBeVisible();
  await check('impact');

  await page.getByRole('link', { name: 'Widget', exact: true }).first().click();
  await button('Hold…').click();
  await button('Hold').click();
  await expect(panel(page, 'Progress')).toContainText('Pinned: 3');
  await fleet.publish(renamed);
  await page.getByRole('link', { name: 'Widget', exact: true }).first().click();
  await expect(page.getByText('Every resource is pinned')).toBeVisible();
  await button('Compare revisions').click();
  await expect(page.getByRole('group', { name: /difference/ })).toContainText(
    /- .*name: login/,
  );
  await check('compare');

  await button('Preview a rollout of revision 2').click();
  await button('Roll out…').click();
  await page.getByLabel('Minutes that a wave has to get ready').fill('0.1');
  await page.getByLabel('Minutes that a wave must stay ready').fill('0');
  await page
    .getByLabel('3 resources would lose their ConfigMap (login)')
    .check();
  await check('start');
  await button('Start the rollout').click();
  await expect(heading).toHaveText('Rollout of revision 2');
  await expect(page.getByText('It has halted')).toBeVisible();
  await expect(fact(panel(page, 'Progress'), 'Wave')).toHaveText('1 of 2');
  expect(Object.values(await fleet.positions()).sort()).toEqual([1, 1, 2]);
  await check('halted');

  await button('Preview a rollback').click();
  await button('Roll back…').click();
  await expect(page.getByRole('dialog')).toContainText(
    'cannot bring back data',
  );
  await expect(page.getByRole('dialog')).toContainText(
    'restores the others, and halts',
  );
  await page.getByLabel('1 resource would lose its ConfigMap (user)').check();
  await button('Roll back').click();
  await expect(panel(page, 'Progress')).toContainText('Rolled back: 1');
  expect(await fleet.positions()).toEqual({ a: 1, b: 1, c: 1 });
  await page.goto(home);
  await expect(panel(page, 'Rollouts and holds')).toContainText('Rolled back');
  await check('offering');

  await openAs(
    'team-b-dev',
    `/infrastructure/resources/local/${offering}/team-b/c`,
  );
  await expect(page.getByText('has published revision 2')).toBeVisible();
  await check('team');
  await button('See what it would change').click();
  const dialog = page.getByRole('dialog');
  await expect(
    dialog.getByRole('list', { name: /Will be deleted/ }),
  ).toContainText('login');
  await expect(dialog).not.toContainText(fleet.revisions[1]);
  await check('dialog');
});

test('a revision that cannot be composed offers nothing to accept, and leaves nothing to roll back', async ({
  cluster,
  scratch,
  portal,
  state,
  openAs,
}) => {
  needsRenderer(state);
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {} });
  await fleet.hold();
  await fleet.publish('{{ fail "no quota" }}');
  const page = await openAs(
    'platform-admin',
    `/infrastructure/platform/offerings/local/${fleet.params.offering}`,
  );
  const button = (name: string) =>
    page.getByRole('button', { name, exact: true });

  await button('Preview a rollout of revision 2').click();
  await expect(panel(page, '1 resource would fail to render')).toContainText(
    'no quota',
  );
  await button('Roll out…').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('cannot be accepted');
  await expect(dialog.getByRole('checkbox')).toHaveCount(0);
  await button('Start the rollout').click();
  await expect(page.getByText('It has halted')).toBeVisible();
  await button('Preview a rollback').click();
  await expect(page.getByText('had a move to take back')).toBeVisible();
});
