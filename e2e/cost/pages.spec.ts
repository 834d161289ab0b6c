import { readFile } from 'node:fs/promises';
import { DB_INSTANCE, dbInstance, test } from '../forms/FormPage';
import { expect, unique } from '../harness';
import { fact, panel, violations } from '../ui/pages';

test('an estimate follows a database from its form to the totals', async ({
  openForm,
  openAs,
  scratch,
  cluster,
}) => {
  const name = unique('priced');
  const database = scratch.track(dbInstance(name));
  const form = await openForm(DB_INSTANCE, { namespace: 'team-a' });
  const { page } = form;
  const cost = panel(page, 'Estimated cost');

  await form.name.fill(name);
  await form.spec('Database name').fill('orders');
  await form.spec('Team').fill('shop');
  await expect(page.getByText('Estimate: €19.00 a month')).toBeVisible();
  await form.spec('Size').fill('140');
  await expect(page.getByText('Estimate: €29.00 a month')).toBeVisible();
  await form.review();
  await expect(cost).toContainText('€29.00 a month');
  await form.button('Create').click();
  const estimate = fact(panel(page, 'Details'), 'Estimated cost');
  await expect(estimate).toHaveText('€29.00 a month');
  await cluster.untilReady(database);

  await page.getByRole('link', { name: 'Edit' }).click();
  await form.spec('Size').fill('200');
  await expect(page.getByText('Estimate: €35.00 a month')).toBeVisible();
  await form.review();
  await expect(fact(cost, 'Now')).toHaveText('€29.00 a month');
  await expect(fact(cost, 'Difference')).toHaveText('+€6.00 a month');
  await form.button('Save changes').click();
  await expect(estimate).toHaveText('€35.00 a month');

  await openAs('team-a-dev', `/infrastructure/resources?q=${name}`);
  await expect(
    page.getByText('An estimated €35.00 a month for what you may read', {
      exact: true,
    }),
  ).toBeVisible();
  const download = page.waitForEvent('download');
  await form.button('Export costs as CSV').click();
  const rows = (await readFile(await (await download).path(), 'utf8'))
    .trim()
    .split('\r\n');
  expect(rows).toEqual([
    expect.stringContaining('"monthlyEstimate"'),
    expect.stringMatching(`"${name}",.*,"35","EUR"`),
  ]);
});

test('the platform view has totals, and counts what has no price', async ({
  openAs,
  scratch,
  cluster,
}) => {
  const owner = unique('team');
  const namespace = await scratch.namespace(owner);
  for (const example of ['bucket', 'apikey'] as const)
    await cluster.untilReady(
      await scratch.example(
        example,
        example === 'bucket' ? { versioning: true } : {},
        namespace,
      ),
    );

  const page = await openAs('platform-admin', '/infrastructure/platform/costs');
  await expect(
    panel(page, 'By team').getByRole('row', { name: owner }).locator('th, td'),
  ).toHaveText([owner, '€3.50', '1', '1', '0']);
  await expect(panel(page, 'Estimated cost')).toContainText(
    /a month.* · \d+ resources? ha(s|ve) no price/,
  );
  await expect(
    page.getByRole('figure', { name: 'The dearest teams' }),
  ).toContainText('€');
  await expect(panel(page, 'By offering')).toContainText('Not known');
  await expect(panel(page, 'By cluster')).toContainText('€');
  expect(await violations(page)).toEqual([]);
});
