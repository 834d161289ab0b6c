import { expect, test } from '../harness';

test('the platform team gets a role to copy, and a developer a notice only on that offering', async ({
  scratch,
  openAs,
}) => {
  const offer = await scratch.offer({ grant: false });
  const rule = `The portal may not list ${offer.name}`;

  const page = await openAs('platform-admin', '/infrastructure/resources');
  await expect(page.getByText(rule)).toBeVisible();
  await page.getByText('Show a role that allows this').click();
  await expect(
    page.getByRole('group', { name: 'ClusterRole for the portal' }),
  ).toContainText(offer.group);

  await openAs(
    'team-a-dev',
    `/infrastructure/resources?offering=${offer.name}`,
  );
  await expect(page.getByText(rule)).toHaveCount(1);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(page.getByText(rule)).toHaveCount(0);
});
