import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { refTo } from 'sandbox';
import { FormPage } from '../forms/FormPage';
import { expect, test, unique } from '../harness';
import { panel, rows } from './pages';

const LIST = '/infrastructure/resources';

test('the list is live, and its filters live in the address', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const namespace = await scratch.namespace('team-a');
  const page = await openAs('team-a-dev', `${LIST}?namespace=${namespace}`);
  await expect(
    page.getByText('No resource matches these filters'),
  ).toBeVisible();

  const [first, second] = await Promise.all(
    [0, 1].map(() => scratch.example('bucket', {}, namespace)),
  );
  await expect(rows(page)).toContainText(['Ready', 'Ready']);

  await page.getByRole('combobox', { name: 'Health' }).click();
  await page.getByRole('option', { name: 'Paused' }).click();
  await expect(page).toHaveURL(/health=paused/);
  await expect(rows(page)).toHaveCount(0);
  await cluster.pause(first);
  await expect(rows(page)).toHaveText([new RegExp(first.metadata.name)]);
  await page.reload();
  await expect(rows(page)).toHaveText([new RegExp(first.metadata.name)]);
  await cluster.resume(first);
  await expect(rows(page)).toHaveCount(0);

  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByRole('searchbox').pressSequentially(second.metadata.name);
  await expect(page).toHaveURL(`${LIST}?q=${second.metadata.name}`);
  await expect(rows(page)).toHaveText([new RegExp(second.metadata.name)]);
  await cluster.delete(second);
  await expect(rows(page)).toHaveCount(0);

  await page.goto(`${LIST}?health=splendid`);
  await expect(page.getByRole('alert')).toContainText('The filter “health”');
});

test('a long list draws only the rows in view, and loads more as it scrolls', async ({
  openAs,
  scratch,
}) => {
  const { name: offering, type } = await scratch.offer({ composition: false });
  await Promise.all(
    Array.from({ length: 120 }, (_, n) =>
      scratch.create({
        ...type,
        metadata: {
          name: `row-${1000 + n}`,
          namespace: 'team-a',
          annotations: { 'crossplane.io/paused': 'true' },
        },
        spec: {},
      }),
    ),
  );
  const page = await openAs('team-a-dev', `${LIST}?offering=${offering}`);
  await expect(page.getByText('120 resources')).toBeVisible();
  expect(await rows(page).count()).toBeLessThan(40);

  await rows(page).first().hover();
  await expect(async () => {
    await page.mouse.wheel(0, 3000);
    await expect(page.getByRole('link', { name: 'row-1119' })).toBeVisible({
      timeout: 500,
    });
  }).toPass();
  expect(await rows(page).count()).toBeLessThan(40);
});

test('eight tabs all load, share one stream, and carry on when its tab closes', async ({
  openAs,
  context,
  cluster,
  scratch,
}) => {
  const bucket = await cluster.untilReady(await scratch.example('bucket'));
  const path = `${LIST}?q=${bucket.metadata.name}`;
  const streams = new Set();
  context.on(
    'request',
    request => request.url().includes('/v1/stream') && streams.add(request),
  );

  const first = await openAs('team-a-dev', path);
  await expect.poll(() => streams.size).toBe(1);
  const others = [];
  for (let n = 1; n < 8; n++) {
    const tab = await context.newPage();
    await tab.goto(path);
    others.push(tab);
  }
  for (const tab of others) await expect(rows(tab)).toContainText(['Ready']);
  await cluster.pause(bucket);
  for (const tab of [first, ...others])
    await expect(rows(tab)).toContainText(['Paused']);
  expect(streams.size).toBe(1);

  await first.close();
  await cluster.resume(bucket);
  for (const tab of others) await expect(rows(tab)).toContainText(['Ready']);
  expect(streams.size).toBe(2);
});

test('a page says when its stream is down, and catches up when it is back', async ({
  openAs,
  page,
  cluster,
  scratch,
}) => {
  const bucket = await cluster.untilReady(await scratch.example('bucket'));
  await page.route('**/v1/stream*', route => route.abort());
  await openAs('team-a-dev', `${LIST}?q=${bucket.metadata.name}`);
  await expect(rows(page)).toContainText(['Ready']);
  const notice = page.getByText('Live updates are interrupted');
  await expect(notice).toBeVisible();

  await cluster.pause(bucket);
  await page.unroute('**/v1/stream*');
  await expect(rows(page)).toContainText(['Paused']);
  await expect(notice).toHaveCount(0);
});

test("a component's tab lists its resources live, and requests another for it", async ({
  openAs,
  portal,
  cluster,
  scratch,
}) => {
  const component = 'component:default/webshop';
  const bucket = await scratch.example('bucket');
  await expect
    .poll(
      async () =>
        (
          await portal.fetch(
            'team-a-dev',
            '/api/catalog/entities/by-name/component/default/webshop',
          )
        ).status,
    )
    .toBe(200);
  const page = await openAs(
    'team-a-dev',
    '/catalog/default/component/webshop/infrastructure',
  );
  const link = page.getByRole('link', { name: bucket.metadata.name });
  await expect(
    page.getByRole('heading', { name: 'Resources that webshop uses' }),
  ).toBeVisible();
  await expect(link).toHaveCount(0);
  await cluster.patch(bucket, {
    metadata: { annotations: { [annotations.components]: component } },
  });
  await expect(panel(page, 'staging').filter({ has: link })).toBeVisible();

  const { name: existing } = (await scratch.example('bucket')).metadata;
  await page.getByRole('button', { name: 'Link an existing one' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox').fill(existing);
  await expect(page.getByRole('option').first()).toContainText(existing);
  await page.keyboard.press('Enter');
  await dialog.getByRole('button', { name: 'Review' }).click();
  await dialog.getByRole('button', { name: 'Send 1 change' }).click();
  await dialog.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('link', { name: existing })).toBeVisible();

  const another = scratch.track(refTo(bucket, unique('assets'), 'team-a'));
  await page.getByRole('link', { name: 'Request a resource' }).click();
  await page.getByRole('link', { name: 'Request Storage bucket' }).click();
  await page.getByLabel('Name', { exact: true }).fill(another.metadata.name);
  await new FormPage(page).place.selectOption('team-a');
  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'Create', exact: true }).click();
  const { metadata } = await cluster.untilReady(another);
  expect(metadata.annotations?.[annotations.components]).toBe(component);
});
