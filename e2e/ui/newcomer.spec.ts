import { refTo } from 'sandbox';
import { dbInstance, FormPage } from '../forms/FormPage';
import { expect, test, unique } from '../harness';
import {
  copied,
  healthIs,
  inShell,
  panel,
  pathOf,
  rows,
  violations,
} from './pages';

const PHONE = { width: 390, height: 844 };
const JARGON = /\b(XRD?s?|compos(ition|ite|ed)s?|specs?|manifests?)\b/i;
const ours = page => page.locator('[data-plugin=crossplane-portal]');

/** What every screen owes a newcomer, whatever its width. */
async function expectPlain(page, screen: string) {
  expect.soft(await ours(page).innerText(), screen).not.toMatch(JARGON);
  expect.soft(await violations(page), screen).toEqual([]);
  expect
    .soft(
      await ours(page).evaluate(part => part.scrollWidth - part.clientWidth),
      `${screen} overflows`,
    )
    .toBe(0);
}

test('on a dark phone, four clicks and a name lead from the home page to a connection string', async ({
  openAs,
  page,
  scratch,
  cluster,
  state,
}) => {
  const name = unique('first');
  const db = scratch.track(dbInstance(name, 'team-b'));
  // Other tests give the team more offerings and namespaces than the demo has.
  await page.route(/\/v1\/offerings(\/|\?|$)/, async route => {
    const json = await (await route.fetch()).json();
    json.items &&= json.items.filter(({ title }) => title.includes('database'));
    json.namespaces &&= ['team-b', 'team-b-production'];
    await route.fulfill({ json });
  });
  // And resources, whose names are not the product's words.
  await page.route(/\/v1\/resources\?(?!.*\bq=).*mine=true/, route =>
    route.continue({ url: `${route.request().url()}&q=${name}` }),
  );
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: 'dark' });
  await openAs('team-b-dev', '/infrastructure');
  const form = new FormPage(page);
  const tile = page.getByRole('link', { name: 'Request PostgreSQL database' });
  await expect(tile).toBeVisible();
  await expect(ours(page).getByRole('progressbar')).toHaveCount(0);
  await expectPlain(page, 'home');

  await tile.click();
  await form.name.fill(name);
  await expect(form.place).toHaveValue('team-b');
  await expect(page.getByText('Estimate: €19.00 a month')).toBeInViewport();
  await expectPlain(page, 'form');

  await form.button('Review').click();
  await expect(panel(page, 'What you get')).toContainText(/Size\s*40 GB/);
  await expect(panel(page, 'Preview').getByRole('status')).toHaveCount(0);
  await expectPlain(page, 'review');

  await form.button('Create').click();
  await healthIs(page, 'Ready');
  const card = panel(page, 'Connection');
  const login = await cluster.secret(`${name}-connection`, 'team-b');
  await expect(card).toContainText(
    `${login.username}:••••••••@${login.endpoint}:${login.port}/`,
  );
  await expectPlain(page, 'resource');

  const url = await copied(card, 'URL');
  expect(await inShell(state.binDir, `psql '${url}' -XAtc 'SELECT 1'`)).toBe(
    '1\n',
  );
  expect(await page.content()).not.toContain(login.password);
  await expect(page).toHaveURL(pathOf(db));

  await page.goto(`/infrastructure/resources?q=${name}`);
  await expect(rows(page)).toHaveText([
    /PostgreSQL database.*Ready.*staging.*Size 40 GB/,
  ]);
  await expect(page.getByRole('combobox', { name: 'Health' })).toBeHidden();
  await expectPlain(page, 'list');
  await page.getByRole('button', { name: 'Filters', exact: true }).click();
  await expect(page.getByRole('combobox', { name: 'Health' })).toBeVisible();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('several resources are paused, resumed and extended at once, each with its own result', async ({
  openAs,
  scratch,
  cluster,
}) => {
  const prefix = unique('many');
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString().slice(0, 10);
  const bucket = (name: string, namespace: string, annotations = {}) =>
    scratch
      .create({
        ...refTo(
          { apiVersion: 'storage.example.org/v1alpha1', kind: 'Bucket' },
          name,
        ),
        metadata: { name: `${prefix}-${name}`, namespace, annotations },
        spec: {},
      })
      .then(made => cluster.untilReady(made));
  const [expiring] = await Promise.all([
    bucket('a', 'team-a', { 'crossplane-portal.io/expires-at': tomorrow }),
    bucket('b', 'team-a'),
    bucket('c', 'team-b'),
  ]);
  const page = await openAs(
    'team-a-dev',
    `/infrastructure/resources?mine=false&q=${prefix}`,
  );
  const dialog = page.getByRole('dialog');
  const outcomes = dialog.locator('tbody td:last-child');
  const press = (name: string) =>
    page.getByRole('button', { name, exact: true }).click();
  async function choose(action: string) {
    await page.getByRole('checkbox', { name: 'Select all' }).check();
    await press(action);
  }
  await expect(rows(page)).toHaveText([/Ready.*Expiry/, /Ready/, /Ready/]);

  await choose('Pause…');
  await expect(outcomes).toHaveText([
    /^Ready to send/,
    /^Ready to send/,
    /^Not sent.*team-b/,
  ]);
  expect.soft(await violations(page, '[role=dialog]')).toEqual([]);
  await page.route(`**/${prefix}-a/pause`, route => route.abort(), {
    times: 1,
  });
  await press('Send 2 changes');
  await expect(outcomes).toHaveText([/^Not confirmed/, 'Applied', /^Not sent/]);
  await press('Check the failed ones again');
  await press('Send 1 change');
  await expect(dialog).toContainText('Confirmed: 2 of 3.');
  await press('Close');
  await expect(page.getByText('3 resources', { exact: true })).toBeFocused();
  await expect(rows(page)).toHaveText([/Paused/, /Paused/, /Ready/]);

  await choose('Resume…');
  await press('Send 2 changes');
  await press('Close');
  await expect(rows(page)).toHaveText([/Ready/, /Ready/, /Ready/]);

  await choose('Extend…');
  await expect(outcomes.last()).toContainText('Not sent');
  await expect(outcomes.nth(1)).toHaveText('Left alone: it has no expiry.');
  // It arrives, and only the answer is lost. Checking again must not extend it twice.
  await page.route(
    `**/${prefix}-a`,
    async route => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await press('Send 1 change');
  await expect(outcomes.first()).toContainText('Not confirmed');
  await press('Check the failed ones again');
  await expect(outcomes.first()).toContainText('its expiry has changed');
  await press('Close');
  expect((await cluster.get(expiring)).metadata.annotations).toMatchObject({
    'crossplane-portal.io/expires-at': new Date(
      Date.parse(tomorrow) + 7 * 86_400_000,
    )
      .toISOString()
      .slice(0, 10),
  });

  await press('Kubernetes');
  await page.reload();
  await expect(
    page.getByRole('columnheader', { name: 'Synced' }),
  ).toBeVisible();
});

test("a team's page has its resources and their cost, and the home page what needs attention", async ({
  openAs,
  scratch,
}) => {
  // The lists are by name, and other tests fill them too.
  const name = unique('aaa');
  await scratch.create({
    apiVersion: 'storage.example.org/v1alpha1',
    kind: 'Bucket',
    metadata: { name, namespace: 'team-b' },
    spec: { crossplane: { compositionRef: { name: 'absent' } } },
  });
  const page = await openAs('team-b-dev', '/infrastructure');
  await expect(
    page
      .getByRole('list', { name: 'Not working' })
      .getByRole('listitem')
      .filter({ hasText: name }),
  ).toContainText('needs to act');

  await page.goto('/catalog/default/group/team-b/infrastructure');
  await expect(rows(page).filter({ hasText: name })).toContainText(
    /Storage bucket.*Failing/,
  );
  await expect(
    page.getByRole('button', { name: 'Export costs as CSV' }),
  ).toBeVisible();
  expect(await violations(page)).toEqual([]);
});
