import { Page } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { FormPage } from '../forms/FormPage';
import { expect } from '../harness';
import { pathOf } from '../ui/pages';
import { record } from './measure';
import { buildBareApp } from './rig/build';
import { sandboxTest as test } from './rig/fixtures';
import { Host } from './rig/Host';

/** Every script and style sheet that a page fetches, by URL. */
function downloadsOf(page: Page): Map<string, Promise<Buffer>> {
  const files = new Map<string, Promise<Buffer>>();
  page.on('request', request => {
    const url = request.url();
    if (/\.(js|css)$/.test(url))
      files.set(
        url,
        fetch(url).then(async reply => Buffer.from(await reply.arrayBuffer())),
      );
  });
  return files;
}

/** In gzipped kB: all of the files, or those that hold a marker. */
async function weigh(files: Map<string, Promise<Buffer>>, marker = '') {
  const bodies = await Promise.all(files.values());
  return bodies
    .filter(body => body.includes(marker))
    .reduce((sum, body) => sum + gzipSync(body).length / 1000, 0);
}

test("the portal's first load with and without the plugin", async ({
  supervisor,
  state,
  page,
  openAs,
}) => {
  const bare = await Host.start({
    supervisor,
    postgres: state.postgres,
    portalKubeconfig: state.clusters[0].portalKubeconfig,
    instead: [],
    config: [{ app: { packageName: await buildBareApp(supervisor) } }],
  });
  const files = downloadsOf(page);
  async function firstLoad(url: string, hasPlugin: boolean) {
    files.clear();
    await openAs('team-a-dev', `${url}/catalog`);
    await expect(page.getByRole('link', { name: 'webshop' })).toBeVisible();
    await expect(
      page.getByRole('link', { name: 'Infrastructure' }),
    ).toHaveCount(Number(hasPlugin));
    await page.waitForLoadState('networkidle');
    return weigh(files);
  }
  const without = await firstLoad(bare.backend.url, false);
  await bare.stop();

  record({
    name: "Added to the portal's first load, gzipped",
    subject: {
      name: 'plugin',
      value: (await firstLoad(state.appUrl, true)) - without,
    },
    baseline: { name: 'the host without it', value: without },
    unit: 'kB',
    target: { value: 30 },
  });
});

test('the editor and the graph load on demand', async ({
  page,
  openAs,
  cluster,
  scratch,
}) => {
  const bucket = await cluster.untilReady(await scratch.example('bucket'));
  const files = downloadsOf(page);
  const form = new FormPage(page);
  const parts = [
    {
      name: 'YAML editor',
      marker: 'cm-scroller',
      button: form.button('YAML'),
      async open() {
        await openAs('team-a-dev', '/infrastructure/offerings');
        await page.locator('a[href$="/buckets.storage.example.org"]').click();
      },
    },
    {
      name: 'Graph',
      marker: 'react-flow__pane',
      button: page.getByRole('button', { name: 'Graph' }),
      open: () => openAs('team-a-dev', `${pathOf(bucket)}?tab=tree`),
    },
  ];
  for (const { name, marker, button, open } of parts) {
    await open();
    await expect(button).toBeVisible();
    const before = await weigh(files, marker);
    await button.click();
    await expect(page.locator(`.${marker}`)).toBeVisible();
    const after = await weigh(files, marker);
    expect(after).toBeGreaterThan(0);
    record({
      name: `${name} loaded by its page, gzipped`,
      subject: { name: 'until asked for', value: before },
      baseline: { name: 'then', value: after },
      unit: 'kB',
      target: { value: 0 },
    });
  }
});
