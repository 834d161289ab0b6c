import { refTo } from 'sandbox';
import { FormPage } from '../forms/FormPage';
import { expect, test, unique } from '../harness';
import {
  copied,
  entityPathOf,
  fact,
  health,
  healthIs,
  inShell,
  panel,
  pathOf,
} from './pages';

const DB = { apiVersion: 'database.example.org/v1alpha1', kind: 'DbInstance' };
const FORM = '/infrastructure/offerings/local/dbinstances.database.example.org';

async function fillForm(page, name) {
  await page.getByLabel('Name', { exact: true }).fill(name);
  await new FormPage(page).place.selectOption('team-a');
  await new FormPage(page).showSettings();
  await page.getByLabel('Database name', { exact: true }).fill('orders');
  await page.getByLabel('Team', { exact: true }).fill('team-a');
}

test('a member of team-a gets from the sign-in page to a psql prompt', async ({
  page,
  portal,
  cluster,
  scratch,
  state,
}) => {
  const name = unique('orders');
  const db = scratch.track(refTo(DB, name, 'team-a'));
  const crashes: Error[] = [];
  page.on('pageerror', error => crashes.push(error));

  await test.step('pick the offering', async () => {
    await page.goto('/');
    await page.getByRole('button', { name: 'team-a-dev' }).click();
    await page
      .getByRole('navigation', { name: 'sidebar nav' })
      .getByRole('link', { name: 'Infrastructure' })
      .click();
    await page
      .getByRole('link', { name: 'Request PostgreSQL database' })
      .click();
  });

  let loads = 0;
  page.on('load', () => loads++);

  await test.step('fill in the form and submit it', async () => {
    await fillForm(page, name);
    await page.getByLabel('Size', { exact: true }).fill('50');
    await page.getByRole('button', { name: 'Review' }).click();
    const created = page.waitForResponse(response => response.status() === 201);
    await page.getByRole('button', { name: 'Create', exact: true }).dblclick();
    expect(await (await created).json()).toMatchObject({
      health: 'provisioning',
    });
  });

  await test.step('watch it turn ready', async () => {
    await expect(page).toHaveURL(pathOf(db));
    await healthIs(page, 'Ready');
    await expect(health(page)).toContainText('Ready: True');
    await expect(health(page)).toContainText('Synced: True');
    expect(loads).toBe(0);
    expect((await cluster.get(db)).spec).toMatchObject({
      name: 'orders',
      size: 50,
    });
  });

  await test.step('find it in the catalog', async () => {
    const path = await entityPathOf(portal, db);
    await page.getByRole('link', { name: 'Open in the catalog' }).click();
    await expect(page).toHaveURL(new RegExp(path));
    await expect(panel(page, 'Live status')).toContainText('Ready: True');
    await cluster.pause(db);
    await healthIs(page, 'Paused');
    await cluster.resume(db);
    await healthIs(page, 'Ready');
  });

  await test.step('reveal the credentials and log in', async () => {
    const card = panel(page, 'Connection');
    const login = await cluster.secret(`${name}-connection`, 'team-a');
    await card.getByRole('tab', { name: 'Values' }).click();
    await expect(fact(card, 'password')).toHaveText('••••••••');
    expect(await page.content()).not.toContain(login.password);
    await card.getByRole('button', { name: 'Reveal' }).click();
    await expect(fact(card, 'password')).toHaveText(login.password);

    await card.getByRole('tab', { name: 'psql' }).click();
    const line = await copied(card, 'psql');
    expect(
      await inShell(state.binDir, `${line} -XAtc 'SELECT current_database()'`),
    ).toBe(`${login.database}\n`);
  });

  expect(crashes).toEqual([]);
});

test('a size out of range and a taken name are refused, and the form keeps what was typed', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const taken = await scratch.example('dbinstance', { size: 77 });
  const page = await openAs('team-a-dev', FORM);
  const [name, size] = ['Name', 'Size'].map(label =>
    page.getByLabel(label, { exact: true }),
  );

  await fillForm(page, taken.metadata.name);
  await size.fill('600');
  await page.getByRole('button', { name: 'Review' }).click();
  await expect(size).toHaveAttribute('aria-invalid', 'true');
  await expect(size).toHaveAccessibleDescription(/500/);
  await expect(size).toHaveValue('600');

  await size.fill('60');
  await page.getByRole('button', { name: 'Review' }).click();
  await expect(name).toHaveAttribute('aria-invalid', 'true');
  await expect(name).toHaveValue(taken.metadata.name);
  await expect(size).toHaveValue('60');
  expect((await cluster.get(taken)).spec).toMatchObject({ size: 77 });
});

test('a member of team-b sees that it exists and how it is doing, and no more', async ({
  openAs,
  portal,
  cluster,
  scratch,
}) => {
  const db = await cluster.untilReady(await scratch.example('dbinstance'));
  const page = await openAs(
    'team-b-dev',
    `/infrastructure/resources?q=${db.metadata.name}`,
  );
  await expect(
    page.getByText('No resource matches these filters'),
  ).toBeVisible();
  await page.getByRole('button', { name: 'Show all teams' }).click();
  await page.getByRole('link', { name: db.metadata.name }).click();

  await healthIs(page, 'Ready');
  await expect(
    page.getByText('This resource belongs to team-a.'),
  ).toBeVisible();
  await expect(page.getByRole('button', { name: 'Actions' })).toHaveCount(0);
  await expect(page.getByRole('link', { name: 'Edit' })).toHaveCount(0);
  await expect(panel(page, 'Connection')).toHaveCount(0);
  await cluster.pause(db);
  await healthIs(page, 'Paused');

  await page.goto(await entityPathOf(portal, db));
  await expect(panel(page, 'Connection')).toContainText(
    'Only the team that owns this resource',
  );
  await expect(page.getByRole('button', { name: 'Reveal' })).toHaveCount(0);

  await page.goto(`${FORM}?namespace=team-a`);
  await expect(
    page.getByText('You may not create resources in this namespace.'),
  ).toBeVisible();

  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(
    page.getByRole('button', { name: 'platform-admin' }),
  ).toBeVisible();
});
