import { test } from '@playwright/test';
import { createHash } from 'node:crypto';
import { delimiter, dirname, join } from 'node:path';
import {
  CLUSTER_ROLE,
  ensureTools,
  readManifests,
  repoPath,
  startSandbox,
  Supervisor,
} from 'sandbox';
import { Cluster, expect, unique } from '../harness';
import { ensureChromium } from '../harness/browser';
import { copied, fact, healthIs, inShell, panel } from '../ui/pages';
import { Adopter } from './Adopter';
import { RUN_DIR } from './globalSetup';

const BUCKETS = 'buckets.storage.example.org';
const BUCKET_TEMPLATE = `${BUCKETS}-${createHash('sha256').update(`dev/${BUCKETS}`).digest('hex').slice(0, 12)}`;

test.use({ launchOptions: { executablePath: ensureChromium() } });

/** A control plane with Crossplane's offerings and no trace of the portal. */
async function startCluster(supervisor: Supervisor, dir: string) {
  const { clusters } = await startSandbox({ dir, supervisor });
  const [{ kubeconfig }] = clusters;
  const tools = await ensureTools(supervisor, console.log);
  const cluster = new Cluster(kubeconfig, dirname(tools.kubectl));
  for (const manifest of readManifests(
    ...['portal', 'cluster-wide', 'example-offerings', 'team-secrets'].map(
      name => repoPath(`examples/rbac/${name}.yaml`),
    ),
  ))
    if (manifest.kind !== 'Namespace') await cluster.delete(manifest);
  await cluster.kubectl('annotate', 'ns', 'team-a', 'backstage.io/owner-');
  const roles = await cluster.list(CLUSTER_ROLE);
  expect(roles.map(role => role.metadata.name)).not.toContain(
    'crossplane-portal',
  );
  return { cluster, kubeconfig, tools };
}

for (const [frontend, source] of [
  ['new', 'tarballs'],
  ['legacy', 'tarballs'],
  ['new', 'Git'],
] as const) {
  test(`the ${frontend} frontend system, from ${source}`, async ({ page }) => {
    const dir = join(RUN_DIR, `${frontend}-${source}`);
    const supervisor = new Supervisor(join(dir, 'logs'));
    try {
      const { cluster, kubeconfig, tools } = await startCluster(
        supervisor,
        dir,
      );
      const adopter = new Adopter(supervisor, frontend, {
        CHECKOUT: repoPath(),
        // Yarn refuses a Git URL without a host.
        REPOSITORY: `git+file://127.0.0.1${repoPath()}`,
        KUBECONFIG: kubeconfig,
        PATH: [process.env.PATH, dirname(tools.kubectl)].join(delimiter),
      });
      await test.step('install Backstage', () =>
        adopter.run('touch yarn.lock; yarn install || yarn install'));
      for (const heading of [
        `From ${source}`,
        '2. Add the backend',
        '3. Add the frontend',
        `${frontend === 'new' ? 'New' : 'Legacy'} frontend system`,
        '4. Give it access to the cluster',
        'Extending the backend',
        `Text in the ${frontend} frontend system`,
      ])
        await test.step(heading, () => adopter.follow(heading));
      const { url, program } = await test.step('5. Start', () =>
        adopter.start('5. Start'));

      const crashes: Error[] = [];
      page.on('pageerror', error => crashes.push(error));
      const name = unique('orders');
      const describeDatabase = async () => {
        await page.getByLabel('Name', { exact: true }).fill(name);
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
        await page.getByRole('button', { name: 'Review', exact: true }).click();
        await page.getByRole('button', { name: 'Create', exact: true }).click();
        await expect(page.getByText('Live status')).toBeVisible();
        expect(
          await cluster.kubectl('get', 'buckets', '--namespace', 'team-a'),
        ).toContain(name);
      });

      expect(crashes).toEqual([]);
      expect(program.log()).not.toMatch(/crossplane-portal\S* \S*error/);
    } finally {
      await supervisor.stop();
    }
  });
}
