import { refTo, XRD } from 'sandbox';
import { emptyComposition, expect, unique } from '../harness';
import { FormPage, test } from './FormPage';

const text = { type: 'string' };
const version = (name, properties, more = {}) => ({
  name,
  served: true,
  referenceable: false,
  schema: {
    openAPIV3Schema: {
      type: 'object',
      properties: { spec: { type: 'object', properties } },
    },
  },
  ...more,
});
const curated = values =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [
      `crossplane-portal.io/${key}`,
      value,
    ]),
  );

test('offerings come, change and break without a reload, as their XRDs curate them', async ({
  openAs,
  scratch,
  cluster,
}) => {
  const word = unique('word');
  const page = await openAs('team-a-dev', '/infrastructure?component=shop');
  await page.getByLabel('Search offerings').fill(word);
  await expect(page.getByText('No offering matches')).toBeVisible();

  const markup = '<img src=x onerror=alert(1)>';
  const [shown] = await Promise.all([
    scratch.offer({
      annotations: curated({
        title: `${word} queue`,
        description: markup,
        category: word,
      }),
    }),
    scratch.offer({
      annotations: curated({ title: `${word} hidden`, hidden: 'true' }),
    }),
    scratch.create({
      ...XRD,
      metadata: { name: `brokens.${word}.example.org` },
      spec: {
        group: `${word}.example.org`,
        names: { kind: 'Broken', plural: 'brokens' },
        versions: [{ name: 'v1', served: true, referenceable: true }],
      },
    }),
  ]);
  const cards = page.getByRole('article');
  await expect(cards).toHaveText([/queue/, /Broken/]);
  await expect(cards.first()).toContainText(markup);
  await expect(cards.last().getByRole('note')).toContainText(
    /schema|validation/,
  );
  await expect(cards.last().getByRole('link', { name: 'Request' })).toHaveCount(
    0,
  );
  await page.getByRole('button', { name: word }).click();
  await expect(cards).toHaveCount(1);

  // Anywhere on the card.
  await cards.click({ position: { x: 10, y: 60 } });
  await expect(page).toHaveURL(/component=shop/);
  await expect(
    page.getByText('This offering has nothing to configure.'),
  ).toBeVisible();
  const form = new FormPage(page);
  await form.name.fill('kept');

  const properties = {
    alpha: { ...text, description: markup },
    vpcId: { ...text, 'x-ui-order': 1 },
    internal: { ...text, 'x-ui-hidden': true },
    tuning: { ...text, 'x-ui-advanced': true },
  };
  await cluster.patch(refTo(XRD, shown.name), {
    spec: {
      versions: [version('v1alpha1', properties, { referenceable: true })],
    },
  });
  const configuration = page.getByRole('region', { name: 'Settings' });
  await expect(configuration.locator('label')).toHaveText(['VPC ID', 'Alpha']);
  await expect(form.spec('Alpha')).toHaveAccessibleDescription(markup);
  await form.section('Advanced').click();
  await expect(form.spec('Tuning')).toBeVisible();
  await expect(form.name).toHaveValue('kept');
});

for (const [title, options, namespace] of [
  ['a cluster-scoped XRD', { scope: 'Cluster' }],
  ['a legacy XRD without claims', { scope: 'LegacyCluster' }],
  ['a legacy XRD with claims', { kind: 'XWidget', claim: 'Widget' }, 'team-a'],
]) {
  test(`${title} is requested with the chosen Composition`, async ({
    openForm,
    scratch,
    cluster,
    page,
  }) => {
    const offer = await scratch.offer({
      ...options,
      spec: { type: 'object', properties: { size: text } },
    });
    const other = await scratch.create(
      emptyComposition(unique('other'), offer.type),
    );
    const form = await openForm(
      offer.name,
      { name: 'one' },
      namespace ? 'team-a-dev' : 'platform-admin',
    );
    await expect(form.place).toHaveCount(namespace ? 1 : 0);
    if (namespace) await form.place.selectOption(namespace);
    await form.section('More options').click();
    await form.field('Composition').selectOption(other.metadata.name);
    await form.spec('Size').fill('large');
    await form.review();
    await form.button('Create').click();
    await expect(page).toHaveURL(new RegExp(`/${namespace ?? '_'}/one$`));

    const { spec } = await cluster.get(
      refTo(offer.claimType ?? offer.type, 'one', namespace),
    );
    expect(spec.size).toBe('large');
    expect((spec.crossplane ?? spec).compositionRef.name).toBe(
      other.metadata.name,
    );
  });
}

test('a version can be chosen, and a deprecated one says so', async ({
  openForm,
  scratch,
  page,
}) => {
  const versions = [
    version('v1alpha1', { size: text }, { referenceable: true }),
    version(
      'v0',
      { capacity: text },
      { deprecated: true, deprecationWarning: 'Use v1alpha1 instead' },
    ),
  ];
  const offer = await scratch.offer({ xrd: { versions } });
  const form = await openForm(offer.name, { name: 'old', namespace: 'team-a' });
  await form.section('More options').click();
  await expect(form.field('Composition')).toHaveCount(0);
  await form.field('Version').selectOption({ label: 'v0 (deprecated)' });
  await expect(
    page.getByText('Version v0 is deprecated. Use v1alpha1 instead'),
  ).toBeVisible();
  await form.spec('Capacity').fill('1');
  await form.review();
  await expect(form.field('Manifest as YAML')).toContainText(
    `apiVersion: ${offer.group}/v0`,
  );
});
