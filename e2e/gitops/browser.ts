import { Page } from '@playwright/test';
import { FormPage } from '../forms/FormPage';
import { expect, Scratch, unique } from '../harness';
import { fact, health, panel } from '../ui/pages';
import { database, DB_INSTANCE, test } from './fixtures';

async function fillIn(page: Page, name: string) {
  const form = new FormPage(page);
  await form.showSettings();
  await form.name.fill(name);
  await form.spec('Database name').fill('orders');
  await form.spec('Team').fill('team-a');
  await form.button('Review').click();
  return form;
}

async function openPullRequest(page: Page) {
  const link = page.getByRole('link', { name: 'Pull request open' }).first();
  return (await link.getAttribute('href'))!;
}

export function browserTests() {
  test('a database goes from form to pull request, merge and credentials, then through an edit and a delete', async ({
    gitops: { state, repository, prod },
    openAs,
  }) => {
    const { params, path } = database();
    const { name } = params;
    const ref = {
      apiVersion: 'database.example.org/v1alpha1',
      kind: 'DbInstance',
      metadata: { name, namespace: 'team-a' },
    };
    const page = await openAs(
      'team-a-dev',
      `${state.appUrl}/infrastructure/offerings/prod/${DB_INSTANCE}?namespace=team-a`,
    );
    const form = await fillIn(page, name);
    await form.button('Open a pull request').click();

    const created = await openPullRequest(page);
    await expect(fact(panel(page, 'Settings'), 'Database name')).toHaveText(
      'orders',
    );
    expect(await prod.find(ref)).toBeUndefined();
    expect((await repository.pull(created)).body).toContain(
      'user:default/team-a-dev',
    );
    await repository.merge(created);
    await expect(health(page)).toContainText('Ready: True', {
      timeout: 180_000,
    });
    await expect(page.getByText('requested in a pull request')).toBeHidden();
    const committed = await repository.read(path);
    expect(committed).toBe(`apiVersion: database.example.org/v1alpha1
kind: DbInstance
metadata:
  annotations:
    crossplane-portal.io/requested-by: user:default/team-a-dev
  name: ${name}
  namespace: team-a
spec:
  name: orders
  team: team-a
`);

    await form.button('Reveal').click();
    const login = await prod.secret(`${name}-connection`, 'team-a');
    await page.getByRole('tab', { name: 'Values' }).click();
    await expect(fact(panel(page, 'Connection'), 'password')).toHaveText(
      login.password,
    );
    expect(await prod.psql(login, 'SELECT 1')).toBe('1');

    await page.getByRole('link', { name: 'Edit' }).click();
    await form.spec('Size').fill('80');
    await form.button('Review').click();
    await form.button('Open a pull request').click();
    const edited = await openPullRequest(page);
    expect((await repository.pull(edited)).body).toContain('+  size: 80');
    expect((await prod.get(ref)).spec.size).toBe(40);
    await repository.merge(edited);
    await expect(page.getByText('was proposed in a pull request')).toBeHidden({
      timeout: 180_000,
    });
    expect((await prod.get(ref)).spec.size).toBe(80);
    expect(await repository.read(path)).toBe(`${committed}  size: 80\n`);

    await form.button('Actions').click();
    await expect(page.getByRole('menuitem', { name: 'Pause' })).toBeVisible();
    await expect(
      page.getByRole('menuitem', { name: /Reconcile|Protect/ }),
    ).toHaveCount(0);
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await page.getByLabel(`Type ${name} to confirm`).fill(name);
    await form.button('Open a pull request').click();
    await repository.merge(await openPullRequest(page));
    await expect(page.getByText(`${name} has been deleted`)).toBeVisible({
      timeout: 180_000,
    });
    expect(await repository.read(path)).toBeUndefined();
    expect(
      await repository.read('prod/team-a/kustomization.yaml'),
    ).not.toContain(name);
  });
}

export function outageTests() {
  test('the other stays usable, and the stopped one is shown as such', async ({
    gitops: { state, session, portal, prod },
    openAs,
  }) => {
    test.skip(!session, 'The reused sandbox is not ours to stop');
    const client = portal.as('team-a-dev');
    const old = await new Scratch(prod).example('bucket');
    const stale = async () =>
      (await client.listResources({ query: { name: old.metadata.name } }))
        .items[0]?.stale;
    await expect.poll(stale).toBe(false);
    const apiServer = session!.supervisor.programs.get('prod-apiserver')!;
    await apiServer.kill();
    await expect.poll(stale).toBe(true);

    const name = unique('db');
    const page = await openAs(
      'team-a-dev',
      `${state.appUrl}/infrastructure/offerings/local/${DB_INSTANCE}?namespace=team-a`,
    );
    const form = await fillIn(page, name);
    await form.button('Create').click();
    await expect(health(page)).toContainText('Ready: True', {
      timeout: 180_000,
    });
    await form.button('Reveal').click();
    await expect(form.button('Hide')).toBeVisible();

    await page.goto(`${state.appUrl}/infrastructure/resources`);
    const row = (text: string) =>
      page.getByRole('row').filter({ hasText: text });
    await expect(
      page.getByRole('alert').filter({ hasText: 'Prod is out of reach' }),
    ).toBeVisible();
    await expect(row(old.metadata.name)).toContainText(/Stale.*Prod/);
    await expect(row(name)).toContainText(/Ready.*Local/);
    await expect(row(name)).not.toContainText('Stale');
    await expect(
      client.createResource({ body: database().body }),
    ).rejects.toMatchObject({ status: 503 });

    apiServer.start();
    await expect(row(old.metadata.name)).not.toContainText('Stale', {
      timeout: 180_000,
    });
  });
}
