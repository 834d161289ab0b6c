import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { DB_INSTANCE, dbInstance, test } from '../forms/FormPage';
import { expect, unique } from '../harness';
import { fact, healthIs, panel, pathOf, violations } from '../ui/pages';

const stateOf = (page: Page) => page.getByRole('status', { name: 'State' });

test('a large database is asked for, approved in the inbox and found in the activity', async ({
  openForm,
  openAs,
  scratch,
}) => {
  const name = unique('large');
  const database = scratch.track(dbInstance(name));
  const form = await openForm(DB_INSTANCE, { namespace: 'team-a', name });
  const { page } = form;
  await form.spec('Database name').fill('orders');
  await form.spec('Team').fill('shop');
  await form.spec('Flavor').selectOption('Medium: 4 CPUs and 8 GB of memory');
  await form.spec('Size').fill('300');
  await form.review();
  await expect(page.getByText('Who can approve: platform')).toBeVisible();
  await form.field('Reason (optional)').fill('For the winter sale');
  await form.button('Ask for approval').click();
  await expect(stateOf(page)).toHaveText('Waiting for approval');
  await expect(form.button('Withdraw')).toBeVisible();
  await expect(form.button('Approve')).toBeHidden();
  expect.soft(await violations(page)).toEqual([]);

  await page.emulateMedia({ colorScheme: 'dark' });
  await openAs('platform-admin', '/infrastructure/approvals');
  const card = page.getByRole('article', { name: `Create ${name}` });
  await expect(fact(card, 'Size')).toHaveText('300 GB');
  await expect(fact(card, 'Reason')).toHaveText('For the winter sale');
  await expect(fact(card, 'Estimated cost')).toHaveText('€90.00 a month');
  await expect(card).toContainText('Will be added');
  expect.soft(await violations(page)).toEqual([]);
  await card.getByRole('button', { name: 'Approve' }).click();
  await form.field('Comment (optional)').fill('Until spring');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByText('after your decision: Applied')).toBeVisible();
  await page.getByRole('link', { name: 'Open the change' }).click();
  await expect(panel(page, 'Decisions')).toContainText(
    /platform-admin approved.*Until spring/,
  );

  await page.getByRole('link', { name: 'Home', exact: true }).last().click();
  await page.getByRole('tab', { name: 'Platform' }).click();
  await page.getByRole('link', { name: 'Activity', exact: true }).click();
  await page.getByRole('searchbox').fill(`${name} winter`);
  await expect(panel(page, 'Activity').getByRole('listitem')).toHaveText([
    new RegExp(`^Create ${name}Applied.*team-a-dev`),
  ]);
  expect.soft(await violations(page)).toEqual([]);
  const download = page.waitForEvent('download');
  await form.button('Export as CSV').click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv.trim().split('\r\n').slice(1)).toEqual([
    expect.stringContaining('For the winter sale'),
  ]);

  await openAs('team-a-dev', pathOf(database));
  await healthIs(page, 'Ready');
});

test('an edit made with kubectl is undone, and the history outlives an expiry', async ({
  openAs,
  scratch,
  cluster,
}) => {
  const bucket = await cluster.untilReady(
    await scratch.example('bucket', { versioning: false }),
  );
  const { name } = bucket.metadata;
  const patch = (change: object) =>
    cluster.kubectl(
      ...['-n', 'team-a', 'patch', 'buckets.storage.example.org', name],
      ...['--type=merge', '-p', JSON.stringify(change)],
    );
  const expireAt = (time: string) =>
    patch({
      metadata: {
        annotations: {
          [annotations.expiresAt]: time,
          [annotations.onExpiry]: 'delete',
        },
      },
    });
  const page = await openAs('team-a-dev', `${pathOf(bucket)}?tab=activity`);
  await expect(panel(page, 'Activity')).toContainText(`Create ${name}`);

  await patch({ spec: { versioning: true } });
  const edit = page.getByRole('listitem').filter({ hasText: 'kubectl-patch' });
  await expect(fact(edit, 'Versioning')).toHaveText('No → Yes');
  await edit.getByRole('link').click();
  await page.getByRole('button', { name: 'Undo…' }).click();
  const dialog = page.getByRole('dialog');
  await expect(fact(dialog, 'Versioning')).toHaveText('Yes → No');
  await expect(dialog).toContainText('data, or masked values');
  const undo = dialog.getByRole('button', { name: 'Undo' });
  await expect(undo).toBeEnabled();
  expect.soft(await violations(page, '[role=dialog]')).toEqual([]);
  await undo.click();
  await expect(
    page.getByRole('heading', { name: `Undo a change to ${name}` }),
  ).toBeVisible();
  await expect(stateOf(page)).toHaveText('Applied');

  await page.getByRole('link', { name, exact: true }).click();
  await expireAt(new Date(Date.now() + 3 * 3_600_000).toISOString());
  await expect(page.getByRole('timer')).toContainText('in 2 hours 59 minutes');
  expect.soft(await violations(page)).toEqual([]);
  await page.getByRole('button', { name: 'Extend by 7 days' }).click();
  await expect(page.getByRole('timer')).toContainText('in 7 days 2 hours');

  await expireAt(new Date().toISOString());
  await expect(page.getByText(`${name} has been deleted`)).toBeVisible({
    timeout: 90_000,
  });
  await expect(panel(page, 'Activity under this name')).toContainText(
    new RegExp(`Delete ${name}.*By the portal.*Undo a change`),
  );
});
