import { expect, test } from '../harness';
import { act, panel, pathOf, rows, violations } from './pages';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the resource pages pass axe in the ${colorScheme} theme`, async ({
    openAs,
    page,
    cluster,
    scratch,
  }) => {
    const db = await cluster.untilReady(await scratch.example('dbinstance'));
    await cluster.pause(db);
    await page.emulateMedia({ colorScheme });
    await openAs(
      'team-a-dev',
      `/infrastructure/resources?q=${db.metadata.name}`,
    );
    await expect(rows(page)).toContainText(['Paused']);
    expect.soft(await violations(page)).toEqual([]);

    await page.getByRole('link', { name: db.metadata.name }).click();
    await expect(page).toHaveURL(pathOf(db));
    await expect(panel(page, 'Connection')).toContainText('postgresql://');
    expect.soft(await violations(page)).toEqual([]);

    await page.getByRole('tab', { name: 'Parts' }).click();
    await page.getByRole('button', { name: 'Graph' }).click();
    await expect(
      page.getByRole('button', { name: /^Role/ }).first(),
    ).toBeVisible();
    expect.soft(await violations(page)).toEqual([]);

    await act(page, 'Delete…');
    await expect(page.getByRole('dialog').getByRole('textbox')).toBeVisible();
    expect.soft(await violations(page, '[role=dialog]')).toEqual([]);
  });
}
