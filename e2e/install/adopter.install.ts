import { test } from '@playwright/test';
import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { expect, unique } from '../harness';
import { ensureChromium } from '../harness/browser';
import { copied, fact, healthIs, inShell, panel } from '../ui/pages';
import { NEWEST, OLDEST } from './releases';
import { withAdopter } from './withAdopter';

const BUCKETS = 'buckets.storage.example.org';
const BUCKET_TEMPLATE = `${BUCKETS}-${createHash('sha256').update(`dev/${BUCKETS}`).digest('hex').slice(0, 12)}`;

test.use({ launchOptions: { executablePath: ensureChromium() } });

for (const [release, frontend, source] of [
  [OLDEST, 'new', 'tarballs'],
  [OLDEST, 'legacy', 'tarballs'],
  [NEWEST, 'new', 'tarballs'],
  [NEWEST, 'legacy', 'tarballs'],
  [NEWEST, 'new', 'Git'],
] as const) {
  test(`${release.name}, the ${frontend} frontend system, from ${source}`, ({
    page,
  }) =>
    withAdopter(frontend, async ({ adopter, cluster, tools, dir }) => {
      await test.step('install Backstage', () => adopter.install(release));
      const before = adopter.corePackages();
      for (const heading of [
        `From ${source}`,
        '2. Add the backend',
        '3. Add the frontend',
        `${frontend === 'new' ? 'New' : 'Legacy'} frontend system`,
        '4. Give it access to the cluster',
        'If you sign in as the guest',
        'Extending the backend',
        `Text in the ${frontend} frontend system`,
      ])
        await test.step(heading, () => adopter.follow(heading));
      expect(adopter.corePackages()).toEqual(before);
      const { url, program } = await test.step('5. Start', () =>
        adopter.start('5. Start'));

      const crashes: Error[] = [];
      page.on('pageerror', error => crashes.push(error));
      const name = unique('orders');
      const chooseTeam = () =>
        page.getByLabel('Environment', { exact: true }).selectOption('team-a');
      const describeDatabase = async () => {
        await page.getByLabel('Name', { exact: true }).fill(name);
        await chooseTeam();
        await page.getByRole('button', { name: 'Show the settings' }).click();
        await page.getByLabel('Database name', { exact: true }).fill('orders');
        await page.getByLabel('Team', { exact: true }).fill('team-a');
      };

      await test.step('request a database', async () => {
        await page.goto(`${url}/catalog`);
        await page.getByRole('button', { name: 'Enter' }).click();
        await page.getByRole('link', { name: 'Infrastructure' }).click();
        await expect(page.getByRole('tab', { name: 'Angebote' })).toBeVisible();
        await page
          .getByRole('link', { name: 'Request PostgreSQL database' })
          .click();
        await describeDatabase();
        await page.getByRole('button', { name: 'Review' }).click();
        await page.getByRole('button', { name: 'Create', exact: true }).click();
        await healthIs(page, 'Ready');
        await page.screenshot({ path: join(dir, 'resource.png') });
      });

      await test.step('log in with the credentials from its entity', async () => {
        await page.getByRole('link', { name: 'Open in the catalog' }).click();
        await expect(panel(page, 'Live status')).toContainText('Ready: True');
        const card = panel(page, 'Connection');
        const login = await cluster.secret(`${name}-connection`, 'team-a');
        await page.screenshot({ path: join(dir, 'entity.png') });
        await card.getByRole('button', { name: 'Reveal' }).click();
        await card.getByRole('tab', { name: 'Values' }).click();
        await expect(fact(card, 'password')).toHaveText(login.password);
        await card.getByRole('tab', { name: 'psql' }).click();
        const line = `${await copied(card, 'psql')} -XAtc 'SELECT current_database()'`;
        expect(await inShell(dirname(tools.psql), line)).toBe(
          `${login.database}\n`,
        );
      });

      await test.step("see it on its component's page", async () => {
        await cluster.kubectl(
          ...['annotate', 'dbinstance', name, '--namespace', 'team-a'],
          'crossplane-portal.io/components=shop',
        );
        await page.goto(`${url}/catalog/default/component/shop/infrastructure`);
        await expect(page.getByRole('link', { name })).toBeVisible();
      });

      await test.step('request a bucket from its template', async () => {
        await page.goto(`${url}/create/templates/default/${BUCKET_TEMPLATE}`);
        await page
          .getByRole('textbox', { name: 'Name', exact: true })
          .fill(name);
        await chooseTeam();
        await page.getByRole('button', { name: 'Review', exact: true }).click();
        await page.getByRole('button', { name: 'Create', exact: true }).click();
        await expect(page.getByText('Live status')).toBeVisible();
        expect(
          await cluster.kubectl('get', 'buckets', '--namespace', 'team-a'),
        ).toContain(name);
      });

      expect(crashes).toEqual([]);
      expect(program.log()).not.toMatch(/crossplane-portal\S* \S*error/);
    }));
}
