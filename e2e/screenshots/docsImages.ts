import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { readManifests, repoPath } from 'sandbox';
import { DB_INSTANCE, FormPage } from '../forms/FormPage';
import { expect } from '../harness';
import { test } from '../manual/fixtures';
import { untilOffered } from '../security/widgets';
import { addressOf, healthIs, panel, pathOf, rows } from '../ui/pages';

test.describe.configure({ mode: 'serial', timeout: 600_000 });

async function take(page, name: string) {
  await page.mouse.move(0, 0);
  await page.screenshot({
    path: repoPath('docs/images', `${name}.png`),
    animations: 'disabled',
  });
}

test('the pages of a team and of the platform', async ({
  openAs,
  portal,
  page,
  cluster,
  scratch,
}) => {
  function example(folder: string, name: string, spec = {}) {
    const [manifest] = readManifests(
      repoPath('examples/crossplane', folder, 'example.yaml'),
    );
    return scratch.create({
      ...manifest,
      metadata: {
        name,
        namespace: 'team-a',
        annotations: { [annotations.components]: 'component:default/webshop' },
      },
      spec: { ...(manifest.spec as object), ...spec },
    });
  }

  const db = await example('dbinstance', 'orders');
  const app = await example('application', 'shop');
  const bucket = await example('bucket', 'invoices');
  await example('bucket', 'archive', {
    crossplane: { compositionRef: { name: 'bucket-glacier' } },
  });
  await Promise.all([db, app, bucket].map(ref => cluster.untilReady(ref)));
  await cluster.pause(bucket);

  await openAs('team-a-dev', '/infrastructure/resources');
  await expect(rows(page).filter({ hasText: 'Failing' })).toBeVisible();
  await expect(rows(page).filter({ hasText: '50 GB' })).toBeVisible();
  await take(page, 'list');

  await page.goto('/infrastructure');
  await expect(panel(page, 'Needs attention')).toContainText('archive');
  await expect(page.getByText('An estimated')).toBeVisible();
  await take(page, 'home');

  await page.goto(pathOf(db));
  await healthIs(page, 'Ready');
  await expect(panel(page, 'Connection')).toContainText('postgresql://');
  await take(page, 'resource');

  await page.goto(pathOf(app));
  await page.getByRole('link', { name: 'Edit' }).click();
  const form = new FormPage(page);
  await form.spec('Sized for').selectOption('production');
  await form.review();
  await expect(panel(page, 'Preview')).toContainText('Will be changed');
  await take(page, 'review');

  await page.goto(`/infrastructure/offerings/local/${DB_INSTANCE}`);
  await form.name.fill('orders-archive');
  await expect(page.getByText('Estimate:')).toBeVisible();
  await take(page, 'form');

  const team = portal.as('team-a-dev');
  const params = addressOf(db);
  async function resize(change: object, reason: string) {
    const { uid, spec } = await team.getResource({ params });
    const body = { uid, base: spec, spec: { ...spec, ...change }, reason };
    await team.updateResource({ params, body });
  }
  await resize({ size: 80 }, 'The order history has grown');
  await page.goto(`${pathOf(db)}?tab=activity`);
  await expect(page.getByText('The order history has grown')).toBeVisible();
  await take(page, 'activity');

  await resize({ flavor: 'medium', size: 300 }, 'For the winter sale');
  await openAs('platform-admin', '/infrastructure/approvals');
  await expect(page.getByText('For the winter sale')).toBeVisible();
  await take(page, 'approval');

  await page.goto('/infrastructure/platform');
  await expect(page.getByText('archive').first()).toBeVisible();
  await take(page, 'platform');

  await cluster.untilReady(await scratch.example('dbinstance', {}, 'team-b'));
  await page.goto('/infrastructure/platform/costs');
  await expect(page.getByText('team-b').first()).toBeVisible();
  await take(page, 'costs');

  await page.goto(`/infrastructure/platform/authoring?offering=${DB_INSTANCE}`);
  await expect(page.getByText('Advice on its form')).toBeVisible();
  await take(page, 'authoring');

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${pathOf(app)}?tab=tree`);
  await page.getByRole('button', { name: 'Graph' }).click();
  await expect(
    page.getByRole('button', { name: /^Role/ }).first(),
  ).toBeVisible();
  await take(page, 'tree');
});

test("the tutorial's impact and rollout", async ({
  terminal,
  openAs,
  portal,
  cluster,
}) => {
  for (const heading of [
    'Start the demo',
    'Say what developers can ask for',
    'Say what gets made',
    'Let the portal use it',
  ])
    await terminal.follow('tutorials/publish-an-offering.md', heading);
  await cluster.create({
    apiVersion: 'tutorial.example.org/v1alpha1',
    kind: 'Queue',
    metadata: { name: 'events', namespace: 'team-a' },
    spec: {},
  });
  const offering = 'queues.tutorial.example.org';
  await untilOffered(portal, offering);
  const change = (heading: string) =>
    terminal.follow('tutorials/change-a-composition.md', heading);
  await change('Make a small fleet');
  await change('Write the change');
  await change('See its impact');

  const home = `/infrastructure/platform/offerings/local/${offering}`;
  const page = await openAs('platform-admin', home);
  const press = (name: string) => new FormPage(page).button(name).click();
  await press('Hold…');
  await press('Hold');
  await expect(panel(page, 'Progress')).toContainText('Pinned: 3');
  await change('Hold the queues');
  await page.goto(home);
  await press('Preview a rollout of revision 2');
  await expect(page.getByText('Previewed', { exact: true })).toBeVisible();
  await take(page, 'impact');

  await press('Roll out…');
  await press('Start the rollout');
  await expect(panel(page, 'Progress')).toContainText(/: 1/);
  await take(page, 'rollout');
});
