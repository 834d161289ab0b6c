import { expect, test } from '../harness';
import { openEdit } from './openEdit';

const text = { type: 'string' };
const spec = {
  type: 'object',
  properties: {
    zone: {
      ...text,
      'x-kubernetes-validations': [{ rule: 'self == oldSelf' }],
    },
    size: { type: 'integer' },
    note: text,
    password: { ...text, minLength: 12 },
    internal: { ...text, 'x-ui-hidden': true },
  },
};
const original = {
  zone: 'a',
  size: 1,
  note: 'first',
  password: 'correct-horse',
  internal: 'kept',
};

let offer;
test.describe.configure({ mode: 'default' });
test.beforeAll(async ({ sharedScratch }) => {
  offer = await sharedScratch.offer({ spec });
});

test('an edit shows its changes, and leaves the rest alone', async ({
  scratch,
  cluster,
  openAs,
  page,
}) => {
  const { form, object } = await openEdit(
    { scratch, cluster, openAs },
    offer,
    original,
    'edited',
  );
  await expect(form.spec('Zone')).toBeDisabled();
  await expect(form.spec('Password')).toHaveAttribute(
    'placeholder',
    /Unchanged/,
  );
  await form.review();
  await expect(form.button('Save changes')).toBeDisabled();
  await form.button('Back').click();

  await form.spec('Password').fill('typed-then-reloaded');
  await form.spec('Size').fill('2');
  await page.reload();
  await expect(form.spec('Size')).toHaveValue('2');
  await form.button('Keep the stored Password').click();
  await cluster.patch(object, { spec: { note: 'theirs' } });
  await form.review();
  await expect(form.changes).toHaveText(['Size', '1 → 2']);
  expect(await page.content()).not.toContain(original.password);
  await form.expectAccessible();
  await form.button('Save changes').click();
  await expect(page).toHaveURL(/\/edited$/);
  expect((await cluster.get(object)).spec).toMatchObject({
    ...original,
    size: 2,
    note: 'theirs',
  });
});

test('a conflict that arises while the preview is made can be resolved too', async ({
  scratch,
  cluster,
  openAs,
  page,
}) => {
  const { form, object } = await openEdit(
    { scratch, cluster, openAs },
    offer,
    original,
    'overtaken',
  );
  await page.route(
    ({ searchParams }) =>
      searchParams.has('dryRun') && !searchParams.has('preview'),
    async route => {
      await cluster.patch(object, { spec: { size: 3 } });
      await route.continue();
    },
  );
  await form.spec('Size').fill('2');
  await form.button('Review').click();
  await form.button('Apply my changes to the latest version').click();
  await expect(form.changes).toHaveText(['Size', '3 → 2']);
});

test("someone else's edit of the same field overwrites nothing and loses no input", async ({
  scratch,
  cluster,
  openAs,
  page,
}) => {
  const { form, object } = await openEdit(
    { scratch, cluster, openAs },
    offer,
    original,
    'contested',
  );
  await form.spec('Size').fill('2');
  await form.spec('Note').fill('');
  await form.review();
  await expect(form.button('Save changes')).toBeEnabled();
  await cluster.patch(object, { spec: { size: 3 } });
  await form.button('Save changes').click();

  await expect(
    page.getByText('Someone else changed this resource'),
  ).toBeVisible();
  await expect(form.spec('Size')).toHaveValue('2');
  expect((await cluster.get(object)).spec).toMatchObject({
    size: 3,
    note: 'first',
  });

  await form.button('Apply my changes to the latest version').click();
  await expect(form.changes).toHaveText([
    'Note',
    'first → Not set',
    'Size',
    '3 → 2',
  ]);
  await form.button('Save changes').click();
  await expect(page).toHaveURL(/\/contested$/);
  const { note, ...rest } = original;
  const saved = (await cluster.get(object)).spec;
  expect(saved).toMatchObject({ ...rest, size: 2 });
  expect(saved).not.toHaveProperty('note');
});
