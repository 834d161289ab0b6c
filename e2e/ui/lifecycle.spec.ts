import { refTo, USAGE } from 'sandbox';
import { expect, test, unique } from '../harness';
import { act, fact, health, healthIs, panel, pathOf } from './pages';

test('a stuck resource says why, and turns ready on the open page once mended', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const bucket = await scratch.example('bucket', {
    crossplane: { compositionRef: { name: 'absent' } },
  });
  const page = await openAs('team-a-dev', pathOf(bucket));
  await healthIs(page, 'Failing');
  await expect(page.getByRole('note')).toContainText(
    /needs to act.*Composition/,
  );

  await page.getByRole('tab', { name: 'Events' }).click();
  await expect(
    panel(page, 'Events').getByRole('img', { name: 'Warning' }).first(),
  ).toBeVisible();

  await cluster.patch(bucket, {
    spec: { crossplane: { compositionRef: { name: 'bucket-configmap' } } },
  });
  await healthIs(page, 'Ready');
  await expect(page.getByRole('note')).toHaveCount(0);
});

test('pause, resume, reconcile, pin a revision and request another', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const db = await cluster.untilReady(
    await scratch.example('dbinstance', { size: 55 }),
  );
  const page = await openAs('team-a-dev', pathOf(db));
  await expect(fact(panel(page, 'Settings'), 'Size')).toHaveText('55 GB');

  await page.route('**/pause', route => route.abort(), { times: 1 });
  await act(page, 'Pause');
  const failure = page
    .getByRole('alert')
    .filter({ hasText: 'could not be reached' });
  await failure.getByRole('button', { name: 'Try again' }).click();
  await expect(failure).toHaveCount(0);
  await healthIs(page, 'Paused');
  expect(
    (await cluster.get(db)).metadata.annotations?.['crossplane.io/paused'],
  ).toBe('true');
  await act(page, 'Resume');
  await healthIs(page, 'Ready');
  await expect(health(page)).toContainText('Synced: True');

  await act(page, 'Reconcile now');
  await expect(page.getByText('has been asked to reconcile')).toBeVisible();

  await act(page, 'Composition revision');
  await page.getByRole('radio', { name: 'in use' }).check();
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('tab', { name: 'Kubernetes' }).first().click();
  await expect(fact(panel(page, 'Details'), 'Revision')).toContainText(
    '(pinned)',
  );
  expect((await cluster.get(db)).spec).toMatchObject({
    crossplane: { compositionUpdatePolicy: 'Manual' },
  });

  await act(page, 'Request another like this');
  await expect(page.getByLabel('Size', { exact: true })).toHaveValue('55');
});

test('the tree shows every depth, and a nested resource is read-only', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const app = await cluster.untilReady(await scratch.example('application'));
  const page = await openAs('team-a-dev', `${pathOf(app)}?tab=tree`);
  const tree = panel(page, 'Parts');
  const row = kind =>
    tree.getByRole('row').filter({
      has: page.getByRole('cell', { name: new RegExp(`^${kind} `) }),
    });
  const drawer = page.getByRole('dialog');

  await row('Role').getByRole('button').click();
  await expect(fact(drawer, 'External name')).toHaveText(/^app_/);
  await expect(
    drawer.getByRole('row', { name: 'privileges.login' }),
  ).toContainText('true');
  await drawer.getByRole('button', { name: 'Close' }).click();

  const objects = await tree.locator('tbody tr').count();
  await tree.getByRole('button', { name: 'Graph' }).click();
  await expect(tree.locator('.react-flow__edge')).toHaveCount(objects - 1);
  await tree.getByRole('button', { name: / DbInstance / }).click();
  await drawer.getByRole('link', { name: 'Open its own page' }).click();

  await expect(fact(panel(page, 'Who uses it'), 'Part of')).toHaveText(
    app.metadata.name,
  );
  await expect(page.getByRole('link', { name: 'Edit' })).toHaveCount(0);
});

test('a delete is blocked by protection and by a Usage', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const [bucket, user] = await Promise.all(
    [0, 1].map(async () => cluster.untilReady(await scratch.example('bucket'))),
  );
  const page = await openAs('team-a-dev', pathOf(bucket));
  const dialog = page.getByRole('dialog');

  await act(page, 'Protect from deletion');
  await expect(page.getByText('Protected', { exact: true })).toBeVisible();
  await act(page, 'Delete…');
  await expect(dialog).toContainText('Remove its deletion protection');
  await expect(dialog.getByRole('button', { name: 'Delete' })).toBeDisabled();
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await act(page, 'Remove deletion protection');
  await expect(page.getByText('Protected', { exact: true })).toHaveCount(0);

  const named = ({ apiVersion, kind, metadata }) => ({
    apiVersion,
    kind,
    resourceRef: { name: metadata.name },
  });
  await cluster.untilReady(
    await scratch.create({
      ...refTo(USAGE, unique('usage'), 'team-a'),
      spec: { of: named(bucket), by: named(user) },
    }),
  );
  await act(page, 'Delete…');
  await expect(dialog).toContainText(`is used by Bucket ${user.metadata.name}`);
  await expect(dialog.getByRole('textbox')).toHaveCount(0);
  await expect(dialog.getByRole('button', { name: 'Delete' })).toBeDisabled();
});

test('a teardown needs the typed name, and stays visible until it ends', async ({
  openAs,
  cluster,
  scratch,
}) => {
  const db = await cluster.untilReady(await scratch.example('dbinstance'));
  const { name } = db.metadata;
  const secret = refTo(
    { apiVersion: 'v1', kind: 'Secret' },
    `${name}-connection`,
    'team-a',
  );
  const hold = finalizers =>
    cluster.patch(secret, { metadata: { finalizers } });
  const page = await openAs('team-a-dev', pathOf(db));
  const dialog = page.getByRole('dialog');
  const confirm = dialog.getByRole('button', { name: 'Delete' });

  await act(page, 'Delete…');
  await expect(dialog).toContainText(
    `PostgreSQL database ${name} is deleted with any data`,
  );
  await dialog.getByText('Show its parts').click();
  await expect(
    dialog.getByRole('list', { name: 'Will be deleted' }),
  ).toContainText(`Secret ${name}-connection`);
  await dialog.getByRole('textbox').fill(name.slice(0, -1));
  await expect(confirm).toBeDisabled();
  await dialog.getByRole('textbox').fill(name);

  await hold(['example.org/hold']);
  try {
    await confirm.click();
    await healthIs(page, 'Deleting');
    await expect(
      page.getByRole('row', { name: `${name}-connection` }),
    ).toContainText('Deleting');
    await expect(page.getByRole('link', { name: 'Edit' })).toHaveCount(0);
  } finally {
    await hold(null);
  }
  await expect(page.getByText(`${name} has been deleted`)).toBeVisible();
  expect(await cluster.find(db)).toBeUndefined();
});
