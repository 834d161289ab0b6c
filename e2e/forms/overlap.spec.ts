import { refTo } from 'sandbox';
import { expect, unique } from '../harness';
import { test } from './FormPage';
import { openEdit } from './openEdit';

const COMPONENTS = 'crossplane-portal.io/components';
const text = { type: 'string' };
const spec = {
  type: 'object',
  properties: {
    size: { type: 'integer' },
    password: text,
    zones: { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
    steps: { type: 'array', items: text },
  },
};
const original = {
  size: 1,
  password: 'correct-horse',
  zones: ['a'],
  steps: ['a'],
};

let offer;
test.describe.configure({ mode: 'default' });
test.beforeAll(async ({ sharedScratch }) => {
  offer = await sharedScratch.offer({ spec });
});

test('a draft holds only its differences, and says that the resource has moved on', async ({
  scratch,
  cluster,
  openAs,
  page,
}) => {
  const { form, object, save } = await openEdit(
    { scratch, cluster, openAs },
    offer,
    original,
  );
  await form.spec('Size').fill('2');
  const theirs = { annotations: { [COMPONENTS]: 'component:default/shop' } };
  await cluster.patch(object, { metadata: theirs });
  await page.reload();

  await expect(
    page.getByText('has changed since you began your edit: components.'),
  ).toBeVisible();
  await form.review();
  await expect(form.changes).toHaveText(['Size', '1 → 2']);
  expect(await save()).toMatchObject({ metadata: theirs, spec: { size: 2 } });
});

test('applying changes again keeps both rows of a set, and shows what else it replaces', async ({
  scratch,
  cluster,
  openAs,
  page,
}) => {
  const { form, object, save } = await openEdit(
    { scratch, cluster, openAs },
    offer,
    original,
  );
  await form.pasteYaml(
    '{size: 1, password: my-new-password, zones: [a, mine], steps: [a, mine]}',
  );
  await cluster.patch(object, {
    spec: {
      password: 'their-new-password',
      zones: ['a', 'theirs'],
      steps: ['a', 'theirs'],
    },
  });
  await form.button('Review').click();
  await expect(
    page.getByText(/spec.password: Someone else changed/),
  ).toBeVisible();
  await form.button('Apply my changes to the latest version').click();

  await expect(page.getByText('changes spec.steps too')).toBeVisible();
  await expect(
    page.getByText('changes spec.password, where a masked value'),
  ).toBeVisible();
  await expect(form.changes).toContainText([/^Steps/, /theirs → .*mine/]);
  await form.expectAccessible();
  expect((await save()).spec).toMatchObject({
    password: 'my-new-password',
    zones: ['a', 'theirs', 'mine'],
    steps: ['a', 'mine'],
  });
});

test('a create without an answer may have been made, and the page finds out', async ({
  openForm,
  cluster,
  page,
}) => {
  const name = unique('unsure');
  const form = await openForm(offer.name, { name, namespace: 'team-a' });
  await form.review();
  const creating = /\/v1\/resources\?dryRun=false$/;
  await page.route(creating, route => route.fulfill({ status: 504 }), {
    times: 1,
  });
  await form.button('Create').click();
  await expect(page.getByText(`${name} may have been created`)).toBeVisible();
  await expect(page.getByText('It is not there so far')).toBeVisible();
  await expect(page.getByText('Nothing has been changed')).toHaveCount(0);
  await form.expectAccessible();

  await page.route(creating, async route => {
    await route.fetch();
    await route.abort();
  });
  await form.button('Create').click();
  await expect(page.getByText(`${name} was created`)).toBeVisible();
  expect(await cluster.find(refTo(offer.type, name, 'team-a'))).toBeDefined();

  await page.reload();
  await expect(page.getByText(`${name} was created`)).toBeVisible();
  await page.getByRole('link', { name: `Open ${name}` }).click();
  await expect(page).toHaveURL(new RegExp(`/resources/.*/${name}$`));
});
