import { expect, unique } from '../harness';
import { DB_INSTANCE, dbInstance, FormPage, test } from './FormPage';

test('a request can be made by keyboard alone, and a lost reply creates nothing twice', async ({
  openAs,
  scratch,
  cluster,
}) => {
  const name = unique('keys');
  scratch.track(dbInstance(name));
  const page = await openAs(
    'team-a-dev',
    '/infrastructure?q=postgresql+database',
  );
  const form = new FormPage(page);
  async function tabTo(target) {
    await expect(target).toBeVisible();
    for (
      let i = 0;
      i < 60 && !(await target.evaluate(e => e === document.activeElement));
      i++
    ) {
      await page.keyboard.press('Tab');
    }
    await expect(target).toBeFocused();
  }

  await tabTo(page.getByRole('link', { name: 'Request PostgreSQL database' }));
  await page.keyboard.press('Enter');
  await tabTo(form.name);
  await page.keyboard.type(name);
  await tabTo(form.place);
  await page.keyboard.type('staging (team-a)');
  await tabTo(form.button('Show the settings'));
  await page.keyboard.press('Enter');
  // The form has filled both in. Enter leads to the first that is missing.
  for (const label of ['Database name', 'Team']) {
    await tabTo(form.spec(label));
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.press('Backspace');
  }
  await page.keyboard.press('Enter');
  await expect(form.spec('Database name')).toBeFocused();
  await page.keyboard.type('orders\n');
  await expect(form.spec('Team')).toBeFocused();
  await page.keyboard.type('team-a');
  await tabTo(form.spec('Flavor'));
  await page.keyboard.type('m');
  await tabTo(form.button('Review'));
  await page.keyboard.press('Enter');
  await tabTo(form.button('Create'));

  await page.route(
    /\/v1\/resources\?dryRun=false$/,
    async route => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await page.keyboard.press('Enter');
  await expect(page.getByText('Something went wrong')).toBeVisible();
  const first = await cluster.get(dbInstance(name));
  await form.button('Create').dblclick();
  await expect(page).toHaveURL(new RegExp(`/resources/.*/${name}$`));
  expect(await cluster.get(dbInstance(name))).toMatchObject({
    metadata: { uid: first.metadata.uid },
    spec: { name: 'orders', team: 'team-a', flavor: 'medium' },
  });
});

test("the dry run's refusals land on their field, or above the form", async ({
  openForm,
  scratch,
  cluster,
  page,
}) => {
  const namespace = await scratch.namespace('team-a');
  const taken = await scratch.example('dbinstance', {}, namespace);
  const policy = unique('policy');
  const apiVersion = 'admissionregistration.k8s.io/v1';
  for (const [action, team] of [
    ['Deny', 'nobody'],
    ['Warn', 'legacy'],
  ]) {
    const metadata = { name: `${policy}-${team}` };
    await scratch.create({
      apiVersion,
      kind: 'ValidatingAdmissionPolicy',
      metadata,
      spec: {
        matchConstraints: {
          namespaceSelector: {
            matchLabels: { 'kubernetes.io/metadata.name': namespace },
          },
          resourceRules: [
            {
              apiGroups: ['database.example.org'],
              apiVersions: ['*'],
              operations: ['CREATE'],
              resources: ['*'],
            },
          ],
        },
        validations: [
          {
            expression: `object.spec.team != '${team}'`,
            message: `The team ${team} has no budget`,
          },
        ],
      },
    });
    await scratch.create({
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: metadata.name, validationActions: [action] },
    });
  }

  const spec = '{"name": "orders", "team": "team-a"}';
  const form = await openForm(DB_INSTANCE, {
    namespace,
    name: taken.metadata.name,
    spec,
  });
  await form.spec('Size').fill('600');
  await form.expectError(form.spec('Size'), /at most 500/);
  await form.spec('Size').fill('300');
  await form.button('Review').click();
  await form.expectError(
    form.spec('Size'),
    /small flavor holds at most 200 GB/,
  );
  await expect(form.spec('Size')).toBeFocused();
  await expect(form.spec('Size')).toHaveValue('300');

  await form.spec('Size').fill('100');
  await form.button('Review').click();
  await form.expectError(form.name, /exists|taken/);
  await expect(form.name).toBeFocused();

  const fresh = {
    ...dbInstance('fresh', namespace),
    spec: { name: 'orders', team: 'nobody' },
  };
  await expect(() =>
    expect(cluster.create(fresh, { dryRun: 'All' })).rejects.toThrow('budget'),
  ).toPass();
  await form.name.fill('fresh');
  await form.spec('Team').fill('nobody');
  await form.button('Review').click();
  await expect(page.getByText('The team nobody has no budget')).toBeVisible();

  await form.spec('Team').fill('legacy');
  await form.review();
  await expect(
    page
      .getByRole('alert')
      .filter({ hasText: 'The team legacy has no budget' }),
  ).toBeVisible();

  const hard = { [`count/${DB_INSTANCE}`]: '1' };
  const quota = await scratch.create({
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata: { name: 'one', namespace },
    spec: { hard },
  });
  await cluster.patchStatus(quota, { hard, used: hard });
  await form.button('Back').click();
  await form.button('Review').click();
  await expect(
    page.getByRole('alert').filter({ hasText: /exceeded quota/ }),
  ).toBeVisible();
  await expect(form.spec('Team')).toHaveValue('legacy');
  expect(await cluster.find(fresh)).toBeUndefined();
});

for (const colorScheme of ['light', 'dark']) {
  test(`offerings, form and review have no serious axe findings in the ${colorScheme} theme`, async ({
    openAs,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    const form = new FormPage(
      await openAs('team-a-dev', '/infrastructure/offerings'),
    );
    const request = page.getByRole('link', {
      name: 'Request PostgreSQL database',
    });
    await expect(request).toBeVisible();
    await form.expectAccessible();
    await request.click();
    await form.section('More options').click();
    await form.showSettings();
    await form.button('Review').click();
    await form.expectAccessible();
    await form.name.fill(unique('axe'));
    await form.place.selectOption('team-a');
    await form.spec('Database name').fill('orders');
    await form.spec('Team').fill('team-a');
    await form.button('YAML').click();
    await expect(form.field('Manifest as YAML')).toBeVisible();
    await form.expectAccessible();
    await form.review();
    await form.expectAccessible();
  });
}
