import { Page } from '@playwright/test';
import { refTo } from 'sandbox';
import { Catalog } from '../catalog/Catalog';
import { expect, Portal, test, unique } from '../harness';
import { Tasks } from './Tasks';

const DB = 'dbinstances.database.example.org';
const TYPE = {
  apiVersion: 'database.example.org/v1alpha1',
  kind: 'DbInstance',
};

async function templateOf(portal: Portal, offering: string) {
  return (
    await new Catalog(portal).untilOffered('Template', `local/${offering}`)
  ).metadata.name;
}

const press = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).click();
const box = (page: Page, name: string) =>
  page.getByRole('textbox', { name, exact: true });

async function describeDatabase(page: Page, name: string) {
  await box(page, 'Name').fill(name);
  await page
    .getByRole('combobox', { name: 'Environment' })
    .selectOption('team-a');
  await box(page, 'Database name').fill('orders');
  await box(page, 'Team').fill('team-a');
}

async function start(page: Page): Promise<string> {
  await press(page, 'Create');
  await page.waitForURL(/\/tasks\//);
  return page.url().split('/').at(-1)!;
}

test('a generated template leads team-a to a ready database, and team-b is refused', async ({
  portal,
  openAs,
  scratch,
}) => {
  const template = await templateOf(portal, DB);
  const name = unique('generated');
  scratch.track(refTo(TYPE, name, 'team-a'));
  const page = await openAs(
    'team-a-dev',
    `/create/templates/default/${template}`,
  );

  await describeDatabase(page, name);
  await page.getByLabel('Size', { exact: true }).fill('300');
  await press(page, 'Review');
  await expect(
    page.getByText('holds at most 200 GB. Choose a larger flavor'),
  ).toBeVisible();
  await page.getByLabel('Size', { exact: true }).fill('50');
  await press(page, 'Review');
  await start(page);
  const link = page.getByRole('link', { name: 'Live status' });
  await expect(link).toBeVisible();
  await expect(page.getByText('Pull request')).toHaveCount(0);
  await page.goto((await link.getAttribute('href'))!);
  await expect(
    page.getByRole('status', { name: 'Health' }).first(),
  ).toContainText(/^Ready/);

  // A link can fill the wizard with a namespace that its list does not offer.
  const resource = {
    namespace: 'team-a',
    name: unique('refused'),
    spec: { name: 'orders', team: 'team-b' },
  };
  const formData = encodeURIComponent(JSON.stringify({ resource }));
  await openAs(
    'team-b-dev',
    `/create/templates/default/${template}?formData=${formData}`,
  );
  await expect(
    page.getByText('You may not create resources in this namespace.'),
  ).toBeVisible();
  await press(page, 'Review');
  await expect(
    page.getByText('Correct the marked fields').first(),
  ).toBeVisible();

  const tasks = new Tasks(portal, 'team-b-dev');
  const task = await tasks.start(template, {
    resource: { ...resource, cluster: 'local', offering: DB },
  });
  expect(await tasks.finished(task)).toMatchObject({
    status: 'failed',
    error: expect.stringContaining(
      'You may not create resources in the namespace team-a',
    ),
  });
});

test('the example waits for its database and renders a Deployment, with typed text left as text', async ({
  portal,
  openAs,
  scratch,
  cluster,
}) => {
  const name = unique('example');
  const ref = scratch.track(refTo(TYPE, name, 'team-a'));
  const text = '${{ 7 * 7 }} {% raw %} "quoted": #1';
  const page = await openAs(
    'team-a-dev',
    '/create/templates/default/service-with-database',
  );
  await page.getByLabel('Service name').fill('webshop');
  await page.getByLabel('Container image').fill('webshop:1.0');
  await page.getByLabel('Description').fill(text);
  await press(page, 'Next');
  await describeDatabase(page, name);
  await press(page, 'Review');
  const { status, log } = await new Tasks(portal, 'team-a-dev').finished(
    await start(page),
  );

  expect(status).toBe('completed');
  expect(log).toContain(`${name} is ready`);
  expect(log).toContain(`kubernetes.io/description: ${JSON.stringify(text)}`);
  expect(log).toMatch(
    new RegExp(
      `PGPASSWORD\\s+valueFrom:\\s+secretKeyRef:\\s+name: "${name}-connection"\\s+key: password`,
    ),
  );
  expect((await cluster.get(ref)).spec.flavor).toBe('medium');
  const login = await cluster.secret(`${name}-connection`, 'team-a');
  expect(await cluster.psql(login, 'select 1')).toBe('1');
  expect(log).not.toContain(login.password);

  const entity = await new Catalog(portal).untilLabel(
    `local/${DB}/team-a/${name}`,
    'health',
    'ready',
  );
  expect(entity.spec.dependencyOf).toEqual(['component:default/webshop']);
  await page.getByText('Database in the catalog').click();
  await expect(page).toHaveURL(new RegExp(entity.metadata.name));
});

test('the example links no component that does not exist, and renders one that depends on the database', async ({
  portal,
  scratch,
}) => {
  const name = unique('new-service');
  scratch.track(refTo(TYPE, name, 'team-a'));
  const tasks = new Tasks(portal, 'team-a-dev');
  const { status, log } = await tasks.finished(
    await tasks.start('service-with-database', {
      name,
      image: 'service:1.0',
      database: {
        cluster: 'local',
        offering: DB,
        namespace: 'team-a',
        name,
        spec: { name: 'orders', team: 'team-a' },
      },
    }),
  );
  expect(status).toBe('completed');
  const { items } = await portal
    .as('team-a-dev')
    .listResources({ query: { name } });
  expect(items).toMatchObject([{ components: [] }]);
  expect(log).toMatch(
    new RegExp(
      `kind: Component[^]*owner: "user:default/team-a-dev"\\s+dependsOn:\\s+- "${items[0].entityRef}"`,
    ),
  );
});

test('password-like values reach the cluster as task secrets, and survive going back', async ({
  portal,
  openAs,
  scratch,
  cluster,
}) => {
  const string = { type: 'string' };
  const tokenSecretRef = {
    type: 'object',
    'x-ui-widget': 'secret',
    required: ['name', 'key'],
    properties: { name: string, key: string },
  };
  const offer = await scratch.offer({
    spec: {
      type: 'object',
      properties: { note: string, adminPassword: string, tokenSecretRef },
    },
  });
  const ref = scratch.track(refTo(offer.type, 'guarded', 'team-a'));
  const [password, token] = [unique('p@ss ${{ 1 }}'), unique('token')];
  const page = await openAs(
    'team-a-dev',
    `/create/templates/default/${await templateOf(portal, offer.name)}`,
  );
  await box(page, 'Name').fill('guarded');
  await page
    .getByRole('combobox', { name: 'Environment' })
    .selectOption('team-a');
  await box(page, 'Note').fill('${{ secrets.backstageToken }}');
  await page.getByLabel('Admin password', { exact: true }).fill(password);
  await page.getByLabel('Token', { exact: true }).fill(token);
  await press(page, 'Review');
  await expect(page.getByText('[redacted]').first()).toBeVisible();
  await press(page, 'Back');
  await expect(page.getByLabel('Admin password', { exact: true })).toHaveValue(
    password,
  );
  await press(page, 'Review');
  const task = await start(page);

  const outcome = await new Tasks(portal, 'team-a-dev').finished(task);
  expect(outcome.status).toBe('completed');
  const { spec } = await cluster.get(ref);
  expect(spec).toMatchObject({
    note: '${{ secrets.backstageToken }}',
    adminPassword: password,
  });
  expect(
    (await cluster.secret(spec.tokenSecretRef.name, 'team-a'))[
      spec.tokenSecretRef.key
    ],
  ).toBe(token);
  const stored = await (
    await portal.fetch('team-b-dev', `/api/scaffolder/v2/tasks/${task}`)
  ).text();
  expect(stored).toContain('guarded');
  for (const secret of [password, token])
    expect(stored + outcome.log).not.toContain(secret);
});

test('the picker feeds the resize example', async ({
  portal,
  openAs,
  scratch,
  cluster,
}) => {
  const [mine, theirs, application] = await Promise.all([
    scratch.example('dbinstance'),
    scratch.example('dbinstance', {}, 'team-b'),
    scratch.example('application'),
  ]);
  await cluster.untilReady(application);
  const page = await openAs(
    'team-a-dev',
    '/create/templates/default/resize-database',
  );
  const picker = page.getByRole('combobox', { name: 'Database' });
  for (const { metadata } of [theirs, application]) {
    await picker.fill(mine.metadata.name);
    await expect(page.getByRole('option')).toHaveCount(1);
    await picker.fill(metadata.name);
    await expect(page.getByText('No resource matches')).toBeVisible();
  }
  await picker.fill(mine.metadata.name);
  await page.getByRole('option', { name: mine.metadata.name }).click();
  await page.getByLabel('Size').fill('80');
  await press(page, 'Review');

  expect(
    (await new Tasks(portal, 'team-a-dev').finished(await start(page))).status,
  ).toBe('completed');
  expect((await cluster.get(mine)).spec).toMatchObject({
    size: 80,
    name: 'orders',
    flavor: 'small',
  });
});
