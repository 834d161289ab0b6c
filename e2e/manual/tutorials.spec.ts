import { CLUSTER_ROLE, COMPOSITION, refTo, XRD } from 'sandbox';
import { dbInstance, FormPage } from '../forms/FormPage';
import { expect, unique } from '../harness';
import { untilOffered } from '../security/widgets';
import { act, copied, fact, healthIs, panel, pathOf } from '../ui/pages';
import { test } from './fixtures';

/** Other tests give the team more offerings than its home page shows, and more namespaces. */
async function openOffering(page, title: string, name: string) {
  await page.goto(`/infrastructure/offerings?q=${title}`);
  await page.getByRole('link', { name: `Request ${title}` }).click();
  const form = new FormPage(page);
  await form.name.fill(name);
  if (await form.place.isVisible()) await form.place.selectOption('team-a');
  return form;
}

test('request a database and use it from a service', async ({
  terminal,
  openAs,
  scratch,
  cluster,
}) => {
  test.slow();
  const follow = (heading: string) =>
    terminal.follow('tutorials/request-a-database.md', heading);
  const name = unique('orders');
  const database = scratch.track(dbInstance(name));
  const page = await openAs('team-a-dev');
  const dialog = page.getByRole('dialog');

  const form = await openOffering(page, 'PostgreSQL database', name);
  await expect(page.getByRole('radio', { name: 'Development' })).toBeChecked();
  await page.getByRole('combobox', { name: 'Service' }).fill('webshop');
  await page.getByRole('option', { name: 'webshop' }).click();
  await form.review();
  await expect(panel(page, 'Preview')).toContainText('Will be added');
  await form.button('Create').click();
  await healthIs(page, 'Ready');

  const card = panel(page, 'Connection');
  await card.getByRole('tab', { name: 'Kubernetes' }).click();
  await expect(card).toContainText(`${name}-connection`);
  await card.getByRole('tab', { name: 'Shell' }).click();
  await terminal.run(await copied(card, 'Shell'));
  await follow('Connect to it');
  await follow('Use it from a service');

  await page.getByRole('link', { name: 'Catalog', exact: true }).click();
  await page.getByRole('link', { name: 'webshop' }).click();
  await page.locator('a[href$="/webshop/infrastructure"]').click();
  await expect(page.getByRole('link', { name })).toBeVisible();

  await page.goto(pathOf(database));
  await form.button('Add storage').click();
  await dialog.getByLabel('Amount').fill('30');
  await expect(fact(dialog, 'Size')).toHaveText('40 GB → 70 GB');
  await expect(dialog).toContainText('€22.00');
  await dialog.getByRole('button', { name: 'Add storage' }).click();
  await page.getByRole('tab', { name: 'Activity' }).click();
  await page.getByRole('link', { name: `Add storage: ${name}` }).click();
  await expect(form.button('Undo…')).toBeVisible();

  await page.goBack();
  await act(page, 'Delete');
  await expect(dialog).toContainText('webshop');
  await dialog.getByRole('textbox', { name }).fill(name);
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await cluster.untilGone(database);
});

test('publish an offering from nothing, and change its Composition safely', async ({
  terminal,
  openAs,
  scratch,
  cluster,
  portal,
  state,
}) => {
  test.skip(!state.clusters[0].preview, 'There is no renderer.');
  test.slow();
  const offering = 'queues.tutorial.example.org';
  const QUEUE = { apiVersion: 'tutorial.example.org/v1alpha1', kind: 'Queue' };
  scratch.track(refTo(CLUSTER_ROLE, 'crossplane-portal:queues'));
  scratch.track(refTo(COMPOSITION, 'queue'));
  scratch.track(refTo(XRD, offering));
  const publish = (heading: string) =>
    terminal.follow('tutorials/publish-an-offering.md', heading);
  const change = (heading: string) =>
    terminal.follow('tutorials/change-a-composition.md', heading);

  await publish('Start the demo');
  await publish('Say what developers can ask for');
  await publish('Say what gets made');
  await publish('Let the portal use it');
  await untilOffered(portal, offering);
  const page = await openAs('team-a-dev');
  const dialog = page.getByRole('dialog');
  const form = await openOffering(page, 'Message queue', 'events');
  const press = (name: string) => form.button(name).click();
  await form.review();
  await expect(
    fact(panel(page, 'What you get'), 'Keep messages for'),
  ).toContainText('7 days');
  await press('Create');
  await healthIs(page, 'Ready');
  await publish('Try the form');

  await publish('Give it a price');
  await page.reload();
  await expect(page.getByText('€11.50')).toBeVisible();

  await publish('Give it an action');
  await page.reload();
  await press('Double the partitions');
  await expect(fact(dialog, 'Partitions')).toHaveText('2 → 4');
  await expect(dialog).toContainText('€19.50');
  await dialog.getByRole('button', { name: 'Double the partitions' }).click();
  await expect(dialog).toBeHidden();
  await publish('See that it worked');

  await change('Make a small fleet');
  await change('Write the change');
  await change('See its impact');

  await openAs('platform-admin', '/infrastructure');
  await page.getByRole('tab', { name: 'Platform' }).click();
  await page.getByRole('link', { name: 'Offerings', exact: true }).click();
  await page
    .locator(`a[href$="/platform/offerings/local/${offering}"]`)
    .filter({ hasText: 'Revisions and rollouts' })
    .click();
  await press('Hold…');
  await press('Hold');
  await expect(panel(page, 'Progress')).toContainText('Pinned: 3');
  await change('Hold the queues');

  await page.getByRole('link', { name: 'Message queue' }).first().click();
  await press('Preview a rollout of revision 2');
  await press('Roll out…');
  await page.getByLabel('Minutes that a wave must stay ready').fill('0');
  await press('Start the rollout');
  await expect(panel(page, 'Progress')).toContainText('Moved: 3');
  await change('Roll it out');

  await press('Preview a rollback');
  await press('Roll back…');
  await dialog.getByRole('checkbox').check();
  await press('Roll back');
  await expect(panel(page, 'Progress')).toContainText('Rolled back: 3');
  await cluster.until(
    refTo(QUEUE, 'invoices', 'team-b'),
    'down to one part',
    ({ spec }) => spec.crossplane.resourceRefs.length === 1,
  );
});
