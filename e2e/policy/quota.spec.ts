import { DB_INSTANCE as offering, test } from '../forms/FormPage';
import { expect } from '../harness';

const COUNT = `count/${offering}`;

test('the form says how much of the quota is used, and follows it', async ({
  openForm,
  portal,
  scratch,
  cluster,
}) => {
  const namespace = await scratch.namespace('team-a');
  const params = { cluster: 'local', offering, namespace };
  const team = portal.as('team-a-dev');
  await expect(async () =>
    expect(await team.getQuota({ params })).toEqual({}),
  ).toPass();

  const limit = (name: string, count: number) =>
    scratch.create({
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: { name, namespace },
      spec: { hard: { [COUNT]: String(count) } },
    });
  const counted = (quota, used: string) =>
    cluster.until(quota, 'counted', ({ status }) => {
      return status?.used?.[COUNT] === used;
    });
  const wide = await limit('wide', 2000);
  await counted(wide, '0');
  expect(await team.getQuota({ params })).toEqual({
    quota: { name: 'wide', limit: 2000, used: 0 },
  });
  await counted(await limit('narrow', 1), '0');

  const form = await openForm(offering, { namespace });
  const { page } = form;
  await expect(page.getByText(/0 of 1 used/)).toBeVisible();

  await scratch.example('dbinstance', {}, namespace);
  await expect(page.getByText(/1 of 1 used.*None is left/)).toBeVisible({
    timeout: 60_000,
  });

  await page.route('**/v1/quotas/**', route => route.fulfill({ status: 403 }));
  await expect(page.getByText(/quota could not be read/)).toBeVisible({
    timeout: 60_000,
  });
  await expect(page.getByText(/1 of 1 used/)).toBeHidden();

  await page.unrouteAll();
  await form.place.selectOption('team-a');
  await expect(page.getByText(/quota/i)).toBeHidden();
});
