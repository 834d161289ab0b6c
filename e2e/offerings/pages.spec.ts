import { readFileSync } from 'node:fs';
import { repoPath } from 'sandbox';
import { Catalog, label } from '../catalog/Catalog';
import { dbInstance, FormPage, test } from '../forms/FormPage';
import { expect, unique } from '../harness';
import { untilOffered } from '../security/widgets';
import {
  act,
  fact,
  healthIs,
  panel,
  pathOf,
  rows,
  violations,
} from '../ui/pages';
import { annotate, DB, LOGIN, loginRef, notes } from './fixtures';

const DIALOG = '[role=dialog]';

test('a developer requests a database by name and preset, rotates its password, and adds a read-only login', async ({
  cluster,
  scratch,
  portal,
  openForm,
}) => {
  test.slow();
  const name = unique('shop');
  const ref = scratch.track(dbInstance(name));
  const form = await openForm(DB.offering, { namespace: 'team-a' });
  const { page } = form;
  const preset = (title: string) => page.getByRole('radio', { name: title });
  await form.name.fill(name);
  await expect(form.spec('Database name')).toHaveValue(name);
  await expect(form.spec('Team')).toHaveValue('team-a');
  await form.section('More options').click();
  await expect(
    form.field('Composition').getByRole('option', { name: /tcloud/ }),
  ).toHaveJSProperty('disabled', true);
  await expect(preset('Development')).toBeChecked();
  await expect(preset('Standard')).toHaveAccessibleDescription(/70.00 a month/);
  await preset('Standard').check();
  await expect(form.spec('Size')).toHaveValue('100');
  await form.spec('Size').fill('120');
  await expect(preset('Custom')).toBeChecked();
  expect.soft(await violations(page), 'form').toEqual([]);
  expect((await form.review()).spec).toEqual({
    name,
    team: 'team-a',
    flavor: 'medium',
    size: 120,
  });
  await form.button('Create').click();
  await cluster.untilReady(ref);
  await healthIs(page, 'Ready');

  const login = () => cluster.secret(`${name}-connection`, 'team-a');
  const before = await login();
  const card = panel(page, 'Connection');
  const dialog = page.getByRole('dialog');
  await card.getByRole('button', { name: 'Reveal' }).first().click();
  await expect(card).toContainText(before.password);
  await form.button('Rotate password').click();
  await expect(dialog).toContainText('Rotation requested');
  await dialog.getByRole('button', { name: 'Rotate password' }).click();
  await expect
    .poll(async () => (await login()).password)
    .not.toBe(before.password);
  await expect(card).toContainText((await login()).password);
  await expect(cluster.psql(before, 'SELECT 1')).rejects.toThrow('password');

  await form.button('Add storage').click();
  await dialog.getByLabel('Amount').fill('400');
  await expect(dialog).toContainText('Size: Must be at most 500.');
  await dialog.getByLabel('Amount').fill('30');
  await expect(fact(dialog, 'Size')).toHaveText('120 GB → 150 GB');
  await expect(
    dialog.getByRole('button', { name: 'Add storage' }),
  ).toBeEnabled();
  expect.soft(await violations(page, DIALOG), 'action').toEqual([]);
  await dialog.getByRole('button', { name: 'Add storage' }).click();
  await expect(fact(panel(page, 'Settings'), 'Size')).toHaveText('150 GB');

  const reader = unique('reader');
  scratch.track(loginRef(reader));
  await page.getByRole('link', { name: 'Add a read-only login' }).click();
  await expect(form.spec('Database')).toHaveValue(name);
  await expect(form.spec('Team')).toHaveValue('team-a');
  await expect(form.spec('Team')).toBeDisabled();
  const later = await scratch.example('dbinstance');
  await expect(form.spec('Database')).toContainText(later.metadata.name);
  await form.name.fill(reader);
  await expect(form.spec('At most')).toBeHidden();
  await page.getByRole('radio', { name: 'Yes' }).check();
  await form.spec('At most').fill('9');
  expect.soft(await violations(page), 'login').toEqual([]);
  await page.getByRole('radio', { name: 'No', exact: true }).check();
  expect((await form.review()).spec).toEqual({
    database: name,
    team: 'team-a',
    limitConnections: false,
  });
  await form.button('Create').click();
  await fact(panel(page, 'Who uses it'), 'Uses').getByRole('link').click();
  const usedBy = fact(panel(page, 'Who uses it'), 'Used by');
  await expect(usedBy).toHaveText(reader);

  const catalog = new Catalog(portal);
  const key = `local/${DB.offering}/team-a/${name}`;
  await expect
    .poll(async () => (await catalog.resource(key))?.relations)
    .toContainEqual(
      expect.objectContaining({
        type: 'dependencyOf',
        targetRef: expect.stringContaining(reader),
      }),
    );
  expect(label(await catalog.resource(key), 'environment')).toBe('staging');
  await act(page, 'Delete');
  await expect(dialog.getByRole('list', { name: 'Used by' })).toContainText(
    `Read-only login ${reader}`,
  );
  expect.soft(await violations(page, DIALOG), 'delete').toEqual([]);
  await form.button('Cancel').click();

  await portal.as('team-a-dev').deleteResource({
    params: { ...LOGIN, namespace: 'team-a', name: reader },
  });
  await expect(usedBy).toBeHidden({ timeout: 120_000 });
});

test('a team creates its database in production, compares the two, and promotes one difference', async ({
  cluster,
  scratch,
  openAs,
}) => {
  const staging = await scratch.example(
    'dbinstance',
    { team: 'team-b', availabilityZone: 'eu-de-02' },
    'team-b',
  );
  const { name } = staging.metadata;
  const production = scratch.track(dbInstance(name, 'team-b-production'));
  const here = `${pathOf(staging)}?tab=environments`;
  const page = await openAs('team-b-dev', here);
  const form = new FormPage(page);
  await page.getByRole('link', { name: 'Create in production' }).click();
  await expect(page.getByText(/Not carried over/)).toContainText(
    'spec.availabilityZone',
  );
  await expect(form.spec('Size')).toHaveValue('50');
  await form.review();
  await form.button('Create').click();
  await expect(page.getByTitle('Environment: production')).toBeVisible();

  await cluster.patch(staging, { spec: { size: 80, flavor: 'medium' } });
  await page.goto(here);
  const table = page.getByRole('table', { name: 'Settings that differ' });
  await expect(table.getByRole('row', { name: /zone/ })).toContainText(
    'Cannot be changed',
  );
  await expect(table.getByRole('row', { name: /Flavor/ })).toContainText(
    /Medium.*Small/,
  );
  await table.getByRole('checkbox', { name: 'Size' }).check();
  expect.soft(await violations(page), 'comparison').toEqual([]);
  await form.button('Promote to production…').click();
  await expect(form.button('Promote')).toBeEnabled();
  expect.soft(await violations(page, DIALOG), 'promotion').toEqual([]);
  await form.button('Promote').click();
  await expect(
    page.getByRole('heading', { name: `Edit ${name}` }),
  ).toBeVisible();
  expect((await cluster.get(production)).spec).toMatchObject({
    size: 80,
    flavor: 'small',
  });

  await page.goto(`/infrastructure/resources?q=${name}`);
  await expect(rows(page)).toHaveCount(2);
  expect.soft(await violations(page), 'list').toEqual([]);
  await page.getByRole('combobox', { name: 'Environment' }).click();
  await page.getByRole('option', { name: 'production' }).click();
  await expect(rows(page)).toHaveText([/team-b-production/]);
});

test('an author tries an XRD before it is applied, and a draft reaches the catalog only once it is published', async ({
  cluster,
  scratch,
  portal,
  openAs,
}) => {
  const page = await openAs(
    'platform-admin',
    `/infrastructure/platform/authoring?offering=${LOGIN.offering}`,
  );
  await expect(page.getByText('found nothing to mend')).toBeVisible();
  async function paste(text: string) {
    await page.getByRole('textbox', { name: 'XRD as YAML' }).click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  }
  const xrd = readFileSync(
    repoPath('examples/crossplane/readonlylogin/xrd.yaml'),
    'utf8',
  );
  await paste(
    xrd
      .replace('title: At most', 'title: No more than')
      .replace('when: spec.limitConnections', 'when: spec.limitConnections &&'),
  );
  await expect(page.getByRole('listitem')).toContainText([
    /"x-ui-visible-when" on spec.maxConnections has a mistake/,
  ]);
  await expect(page.getByLabel('No more than')).toBeVisible();
  expect.soft(await violations(page), 'authoring').toEqual([]);
  await page.reload();
  await expect(page.getByLabel('No more than')).toBeVisible();
  await paste('kind: [');
  await expect(page.getByText('that of an earlier text')).toBeVisible();
  await page.goto('/infrastructure/platform/authoring');
  await page.getByRole('link', { name: /start from one of/ }).click();
  await expect(page).toHaveURL(/platform\/offerings/);

  const title = unique('Cache');
  const offer = await scratch.offer({
    annotations: notes({
      guide: '# First steps\n\nAsk for a **small** one.',
      title,
      draft: 'true',
      owner: 'team-b',
      'docs-url': '/docs/default/system/shop',
    }),
  });
  await untilOffered(portal, offer.name);
  const catalog = new Catalog(portal);
  const scope = `local/${offer.name}`;
  await scratch.create({
    ...offer.type,
    metadata: { name: 'tried', namespace: 'team-a' },
    spec: {},
  });
  await catalog.untilLabel(`${scope}/team-a/tried`, 'health', 'ready');
  expect(await catalog.ofOffering('API', scope)).toEqual([]);
  await page.goto('/infrastructure/offerings');
  const card = page.getByRole('article', { name: title });
  await expect(card).toContainText('Draft, only for admins');
  expect.soft(await violations(page), 'offerings').toEqual([]);
  await card.getByRole('link', { name: `About ${title}` }).click();
  await expect(
    panel(page, 'Guide').getByRole('heading', { level: 4 }),
  ).toHaveText('First steps');
  await expect(
    page.getByRole('link', { name: 'Documentation' }),
  ).toHaveAttribute('href', '/docs/default/system/shop');
  expect.soft(await violations(page), 'guide').toEqual([]);
  await annotate(cluster, offer, { draft: null });
  const template = await catalog.untilOffered('Template', scope);
  expect(template.spec.owner).toBe('group:default/team-b');
});
