import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { readManifests, repoPath } from 'sandbox';
import { FormPage } from '../forms/FormPage';
import { expect, test } from '../harness';
import { healthIs, panel, pathOf, rows } from '../ui/pages';

test('take the images of the docs', async ({
  openAs,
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
  async function take(name: string) {
    await page.mouse.move(0, 0);
    await page.screenshot({
      path: repoPath('docs/images', `${name}.png`),
      animations: 'disabled',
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
  await take('list');

  await page.goto('/infrastructure');
  await expect(panel(page, 'Needs attention')).toContainText('archive');
  await expect(page.getByText('An estimated')).toBeVisible();
  await take('home');

  await page.goto(pathOf(db));
  await healthIs(page, 'Ready');
  await expect(panel(page, 'Connection')).toContainText('postgresql://');
  await take('resource');

  await page.goto(pathOf(app));
  await page.getByRole('link', { name: 'Edit' }).click();
  const form = new FormPage(page);
  await form.spec('Sized for').selectOption('production');
  await form.review();
  await expect(panel(page, 'Preview')).toContainText('Will be changed');
  await take('review');

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${pathOf(app)}?tab=tree`);
  await page.getByRole('button', { name: 'Graph' }).click();
  await expect(
    page.getByRole('button', { name: /^Role/ }).first(),
  ).toBeVisible();
  await take('tree');
});
