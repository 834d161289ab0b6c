import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { refTo } from 'sandbox';
import { expect, test, unique } from '../harness';
import { buildEstate, Estate } from './estate';

let acme: Estate['acme'];
let namespace: string;

test.beforeAll(async ({ cluster, sharedScratch, portal }) => {
  ({ acme, namespace } = await buildEstate(
    { cluster, scratch: sharedScratch, portal },
    'another-team-that-left',
  ));
});

test('what can be retired, as a list and as CSV', async ({ portal }) => {
  const client = portal.as('platform-viewer');
  const { items } = await client.listRetirable();
  expect(
    Object.fromEntries(
      items
        .filter(item => item.namespace === namespace)
        .map(({ name, reasons }) => [name, reasons]),
    ),
  ).toMatchObject({
    // They are too new to count as abandoned.
    'broken-1': ['owner-gone'],
    current: ['owner-gone', 'expired'],
    pinned: ['owner-gone'],
  });
  const response = await portal.api('platform-viewer', '/inventory.csv');
  expect(response.headers.get('content-type')).toContain('text/csv');
  expect(
    (await response.text())
      .split('\r\n')
      .filter(line => line.includes(namespace)),
  ).toHaveLength(5);
});

test('owners hear once before an expiry and once at it, and nothing is deleted', async ({
  portal,
  cluster,
  scratch,
}) => {
  const bucket = await scratch.example('bucket');
  const expire = (date: Date) =>
    cluster.patch(bucket, {
      metadata: {
        annotations: { 'crossplane-portal.io/expires-at': date.toISOString() },
      },
    });
  const titles = async () => {
    const { notifications } = await (
      await portal.fetch(
        'team-a-dev',
        `/api/notifications?topic=Expiry&search=${bucket.metadata.name}`,
      )
    ).json();
    return notifications.map(({ payload }) =>
      payload.title.replace(/^Storage bucket \S+ | on .*/g, ''),
    );
  };
  await expire(new Date(Date.now() + 86_400_000));
  await expect.poll(titles).toEqual(['expires']);
  await expire(new Date(Date.now() - 1000));
  await expect.poll(titles).toEqual(['has expired', 'expires']);
  expect(
    (await cluster.get(bucket)).metadata.deletionTimestamp,
  ).toBeUndefined();
});

test('a browser walks the pages, and a developer is not offered them', async ({
  openAs,
  scratch,
  cluster,
}) => {
  const page = await openAs('platform-admin', '/infrastructure');
  const region = (name: string) =>
    page.getByRole('region', { name, exact: true });
  const visit = async (name: string) => {
    const { violations } = await new AxeBuilder({ page })
      .include('[data-plugin=crossplane-portal]')
      .analyze();
    expect(
      violations.filter(
        ({ impact }) => impact === 'serious' || impact === 'critical',
      ),
    ).toEqual([]);
    await page
      .getByRole('navigation', { name: 'Platform' })
      .getByRole('link', { name })
      .click();
  };
  await page.getByRole('tab', { name: 'Platform' }).click();
  await expect(region('Work queue')).toContainText(`${namespace}/broken-1`);

  const late = unique('late');
  await scratch.create({
    ...refTo(acme.offer.type, late, await scratch.namespace(late)),
    spec: {},
  });
  await region('By team')
    .getByRole('link', { name: `${late}: 1 Ready` })
    .click();
  await expect(page).toHaveURL(/resources\?.*health=ready/);
  await expect(
    page.getByRole('link', { name: late, exact: true }).first(),
  ).toBeVisible();
  await page.goBack();
  await expect(region('By team')).toBeVisible();

  await visit('Offerings');
  await expect(region(`Volume ${acme.name}`)).toContainText(
    'Did you mean "minimum"?',
  );
  await visit('Packages');
  await expect(
    region('Packages').getByRole('row', { name: `${acme.name} Provider` }),
  ).toContainText('Unhealthy');
  await visit('Managed resources');
  await page.getByLabel('Search').fill(acme.name);
  await expect(region('A narrower policy')).toContainText(
    `disks.${acme.group}`,
  );
  await page.getByRole('link', { name: `queues.${acme.group}` }).click();
  await page
    .getByLabel('Only those that belong to no composite resource')
    .check();
  await expect(page.getByRole('row', { name: 'team-a/stray' })).toContainText(
    'Nothing',
  );
  await visit('Operations');
  await expect(region('Operations')).toContainText(
    'failure limit of 5 reached',
  );
  await expect(region('Usages')).toContainText('Holds the audit trail');
  await visit('What can be retired');
  await page.getByRole('button', { name: 'Past its expiry date' }).click();
  await expect(
    page.getByRole('row', { name: `${namespace}/current` }),
  ).toBeVisible();
  const candidate = page.getByRole('row', { name: `${namespace}/current` });
  // Its team has left.
  await expect(candidate.getByRole('button', { name: 'Notify' })).toHaveCount(
    0,
  );
  const { name: expired } = (
    await cluster.patch(await scratch.example('bucket'), {
      metadata: {
        annotations: { 'crossplane-portal.io/expires-at': '2020-01-31' },
      },
    })
  ).metadata;
  const owned = page.getByRole('row', { name: expired });
  await expect(async () => {
    await page.getByRole('button', { name: 'Refresh' }).click();
    await expect(owned).toBeVisible({ timeout: 5000 });
  }).toPass();
  await owned.getByRole('button', { name: 'Notify owners' }).click();
  await expect(owned).toContainText('Owners notified');
  await candidate.getByRole('button', { name: 'Snooze 30 days' }).click();
  await expect(candidate).toHaveCount(0);
  await expect(page.getByText('You snoozed current.')).toBeFocused();
  await page.getByRole('button', { name: /^Snoozed/ }).click();
  await candidate.getByRole('button', { name: 'Delete…' }).click();
  await expect(page.getByRole('dialog')).toContainText(
    'current is deleted with any data',
  );
  await page.getByRole('button', { name: 'Cancel' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export the inventory' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain(
    `"${namespace}","pinned"`,
  );
  await visit('Overview');

  await openAs('team-a-dev', '/infrastructure/platform');
  await expect(page.getByText('You do not have access to this')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Platform' })).toHaveCount(0);
});
