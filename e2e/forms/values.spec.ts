import { readFile } from 'node:fs/promises';
import { expect, unique } from '../harness';
import { fact, panel } from '../ui/pages';
import { test } from './FormPage';

const text = { type: 'string' };
const ODD_NAMES = [
  'name',
  'namespace',
  'owner',
  'clusters',
  'properties',
  'default',
  'constructor',
  'email.incoming',
];
const spec = {
  type: 'object',
  required: ['size'],
  oneOf: [{ required: ['a'] }, { required: ['b'] }],
  properties: {
    ...Object.fromEntries(ODD_NAMES.map(name => [name, text])),
    a: text,
    b: text,
    size: { type: 'integer' },
    ratio: { type: 'number' },
    retention: { type: 'integer', default: 20 },
    public: { type: 'boolean', default: true },
    note: text,
    comment: { ...text, nullable: true },
    day: { ...text, pattern: '^((?i)mon|tues)day$' },
    port: { 'x-kubernetes-int-or-string': true },
    adminPassword: text,
    values: { 'x-kubernetes-preserve-unknown-fields': true },
    tags: { type: 'object', additionalProperties: text },
    zones: { type: 'array', items: text },
    rules: { type: 'array', items: text },
    tuning: { type: 'object', properties: { workers: { type: 'integer' } } },
    backup: {
      type: 'object',
      required: ['bucket'],
      properties: { bucket: text, enabled: { type: 'boolean', default: true } },
    },
  },
};

let offer;
test.describe.configure({ mode: 'default' });
test.beforeAll(async ({ sharedScratch }) => {
  offer = await sharedScratch.offer({ spec });
});

const least = () => ({
  name: unique('w'),
  namespace: 'team-a',
  spec: '{"size": 1, "a": "x"}',
});

test('values arrive in the cluster exactly as given, and nothing else does', async ({
  openForm,
  cluster,
  page,
}) => {
  const name = unique('w');
  const form = await openForm(offer.name, { namespace: 'team-a' });
  await form.name.fill(` ${name} `);
  await form.spec('Size').fill('0');
  await page.getByRole('radio', { name: 'B', exact: true }).check();
  await form.spec('B').and(page.getByRole('textbox')).fill('OFF');
  await expect(form.spec('Retention')).toHaveAttribute(
    'placeholder',
    'Default: 20',
  );
  await form.spec('Public').getByLabel('No', { exact: true }).check();
  await form.menu('Note', 'Set to empty');
  await form.menu('Comment', 'Set to null');
  await form.menu('Rules', 'Set to empty');
  await form.menu('Tuning', 'Set to empty');
  await form.spec('Day').fill('MONday');
  await form.spec('Port').fill('80');
  await form.spec('Values').fill('replicas: 2\nhosts: [a]');
  for (const key of ODD_NAMES) {
    await form
      .spec(key[0].toUpperCase() + key.slice(1).replace('.', ' '))
      .fill(key);
  }
  await form.section('Zones').click();
  for (const [index, zone] of ['a', '', 'b'].entries()) {
    await form.button('Add to Zones').click();
    await form.spec(`Zones ${index + 1}`).fill(zone);
  }
  await form.menu('Zones 2', 'Set to empty');
  await form.section('Backup').click();

  const given = {
    ...Object.fromEntries(ODD_NAMES.map(key => [key, key])),
    ...{
      size: 0,
      b: 'OFF',
      public: false,
      note: '',
      comment: null,
      rules: [],
      tuning: {},
    },
    ...{
      day: 'MONday',
      port: 80,
      values: { replicas: 2, hosts: ['a'] },
      zones: ['a', '', 'b'],
    },
  };
  expect((await form.review()).spec).toEqual(given);
  await expect(form.field('Manifest as YAML')).toContainText('b: "OFF"');
  await page.getByRole('button', { name: /more settings/ }).click();
  await expect(fact(panel(page, 'What you get'), 'Retention')).toHaveText('20');

  await form.button('Back').click();
  await form.spec('Port').fill('80%');
  await form.review();
  await form.button('Create').click();
  await expect(page).toHaveURL(new RegExp(`/resources/.*/${name}$`));
  const stored = await cluster.get({
    ...offer.type,
    metadata: { name, namespace: 'team-a' },
  });
  const { crossplane, ...authored } = stored.spec;
  expect(authored).toEqual({ ...given, port: '80%', retention: 20 });
});

test('bad input gets a message on its field, stays as typed, and takes the focus', async ({
  openForm,
  page,
}) => {
  const form = await openForm(offer.name, { namespace: 'team-a' });
  await form.name.fill(' My_DB ');
  await form.button('Review').click();
  await form.expectError(form.name, /lowercase.*Try "my-db"/);
  await expect(form.name).toBeFocused();
  await form.expectError(form.spec('Size'), /Required/);
  await expect(page.getByText('Set exactly one of: A; B.')).toBeVisible();

  await form.name.fill(unique('w'));
  await page.getByRole('radio', { name: 'A', exact: true }).check();
  await page.getByRole('textbox', { name: 'A', exact: true }).fill('x');
  for (const [label, typed, message] of [
    ['Size', '100 GB', /whole number/],
    ['Size', '9007199254740993', /too large to be kept exactly/],
    ['Ratio', '1,5', /such as 1\.5/],
    ['Day', 'monDAY', /pattern/],
    ['Values', 'a:\n\tb: 1', /Line 2: .*tabs/],
  ]) {
    await form.spec(label).fill(typed);
    await form.button('Review').click();
    await form.expectError(form.spec(label), message);
    await expect(form.spec(label)).toHaveValue(typed);
    await expect(form.spec(label)).toBeFocused();
    await form.spec(label).fill(label === 'Size' ? '1' : '');
  }

  await form.section('Tags').click();
  for (const row of [1, 2]) {
    await form.button('Add to Tags').click();
    await expect(form.spec(`Tags ${row} key`)).toHaveValue('');
    await expect(form.spec(`Tags ${row} value`)).toHaveValue('');
    await form.spec(`Tags ${row} value`).fill(`v${row}`);
    await form.spec(`Tags ${row} key`).fill('a.b/c');
  }
  await form.button('Review').click();
  await form.expectError(form.spec('Tags 2 key'), /Another row has this key/);
  await form.expectAccessible();
  await form.spec('Tags 1 key').fill('other');
  expect((await form.review()).spec).toEqual({
    size: 1,
    a: 'x',
    tags: { other: 'v1', 'a.b/c': 'v2' },
  });
});

test('form and YAML are two views of one value', async ({
  openForm,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const form = await openForm(offer.name, least());
  for (const [yaml, message] of [
    ['size: 1\n---\nsize: 2', 'Line 2: A second document'],
    [
      'apiVersion: v1\nkind: Secret',
      'This is a Secret, but the form is for a Widget',
    ],
    ['['.repeat(100), 'more than 64 levels'],
  ]) {
    await form.pasteYaml(yaml);
    await form.button('Form').click();
    await expect(page.getByText(message)).toBeFocused();
  }

  await form.pasteYaml(
    [
      '\ufeff---',
      '# from kubectl',
      `apiVersion: ${offer.type.apiVersion}`,
      'kind: Widget',
      'metadata: {name: pasted, namespace: team-a, managedFields: [{manager: kubectl}]}',
      'spec: {size: 3, b: "012", adminPassword: hunter2, crossplane: {resourceRefs: []}}',
      'status: {conditions: []}',
    ].join('\r\n'),
  );
  await expect(page.getByText(/Left out.*spec\.crossplane/)).toBeVisible();
  await form.button('Form').click();
  await expect(form.name).toHaveValue('pasted');
  await expect(
    page.getByRole('radio', { name: 'B', exact: true }),
  ).toBeChecked();
  await form.spec('Note').fill('1.20');

  await form.button('YAML').click();
  const saved = page.waitForEvent('download');
  await form.button('Download pasted.yaml').click();
  const file = await readFile(await (await saved).path(), 'utf8');
  expect(file).toContain(
    'spec:\n  adminPassword: "[redacted]"\n  b: "012"\n  note: "1.20"\n  size: 3\n',
  );
  expect(file).toMatch(/^# .*masked values: spec.adminPassword\n/);
  await form.button('Copy YAML').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(file);
  await form.expectAccessible();

  await form.pasteYaml(file.replace('size: 3', 'size: 4'));
  expect((await form.review()).spec).toEqual({
    adminPassword: 'hunter2',
    b: '012',
    note: '1.20',
    size: 4,
  });
});

test('a link fills in the form, and a reload keeps the draft less its masked fields', async ({
  openForm,
  page,
}) => {
  const form = await openForm(offer.name, { ...least(), component: 'shop' });
  await expect(form.spec('Size')).toHaveValue('1');
  await expect(form.spec('Admin password')).toHaveAttribute('type', 'password');
  await form.spec('Admin password').fill('hunter2');
  await form.spec('Size').fill('7');
  expect(
    await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])),
  ).not.toContain('hunter2');

  await page.reload();
  await expect(form.spec('Size')).toHaveValue('7');
  await expect(form.spec('Admin password')).toHaveValue('');
  await form.expectError(form.spec('Admin password'), /was not kept/);
  await form.button('Discard draft').click();
  await expect(form.spec('Size')).toHaveValue('1');
  expect(await form.review()).toMatchObject({
    components: ['component:default/shop'],
  });
});

test('a link can copy a resource, less its masked fields', async ({
  openForm,
  scratch,
  portal,
  page,
}) => {
  const metadata = { name: unique('w'), namespace: 'team-a' };
  await scratch.create({
    ...offer.type,
    metadata,
    spec: { size: 9, a: 'x', adminPassword: 'hunter2' },
  });
  const like = `local/${offer.name}/team-a/${metadata.name}`;
  await expect
    .poll(
      async () => (await portal.api('team-a-dev', `/resources/${like}`)).status,
    )
    .toBe(200);
  const form = await openForm(offer.name, {
    like,
    name: 'copy',
    spec: '{broken',
  });
  await expect(
    page.getByText(/The link could not fill in the form. spec: Line 1/),
  ).toBeVisible();
  await form.button('Leave Admin password empty').click();
  expect((await form.review()).spec).toEqual({
    size: 9,
    a: 'x',
    retention: 20,
    public: true,
  });
});

test('a search leads to a field inside a folded section', async ({
  openForm,
  page,
}) => {
  const form = await openForm(offer.name, least());
  await expect(form.spec('Bucket')).toHaveCount(0);
  await form.field('Find a field').fill('backup bucket');
  await page.keyboard.press('Enter');
  await expect(form.spec('Bucket')).toBeFocused();
});

test('a paste is stored as the form showed it, and the download of its review has no request id', async ({
  openForm,
  cluster,
  page,
}) => {
  const name = unique('w');
  const form = await openForm(offer.name, { namespace: 'team-a' });
  await form.pasteYaml(
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'List',
      items: [
        {
          ...offer.type,
          metadata: {
            name,
            labels: { tier: 'gold' },
            annotations: { 'crossplane.io/external-name': 'db-1' },
          },
          spec: {
            size: 1,
            a: 'x',
            adminPassword: 'hunter2',
            compositionUpdatePolicy: 'Manual',
            compositionRef: { name: offer.name },
          },
        },
      ],
    }),
  );
  await form.button('Form').click();
  await form.section('Backup').click();
  await expect(page.getByText('its defaults do not apply')).toBeVisible();
  await form.expectAccessible();

  // The pasted Composition has opened the further options.
  await form.field('Expires on').pressSequentially('12');
  await form.button('Review').click();
  await form.expectError(form.field('Expires on'), /Finish the date/);
  await form.field('Expires on').fill('2999-01-31');

  await form.review();
  await page.goBack();
  await expect(form.spec('Admin password')).toHaveValue('hunter2');
  await form.review();
  await expect(
    page.getByRole('alert').filter({ hasText: /labels\.tier.*will not adopt/ }),
  ).toBeVisible();
  await page.getByText('Show as YAML').click();
  const saved = page.waitForEvent('download');
  await form.button(`Download ${name}.yaml`).click();
  const file = await readFile(await (await saved).path(), 'utf8');
  expect(file).toMatch(/^# .*masked values: spec.adminPassword\n/);
  expect(file).not.toContain('request-id');

  await form.button('Create').click();
  await expect(page).toHaveURL(new RegExp(`/resources/.*/${name}$`));
  const stored = await cluster.get({
    ...offer.type,
    metadata: { name, namespace: 'team-a' },
  });
  expect(stored.spec.crossplane).toMatchObject({
    compositionRef: { name: offer.name },
    compositionUpdatePolicy: 'Manual',
  });
  expect(stored.spec).not.toHaveProperty('backup');
});
