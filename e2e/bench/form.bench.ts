import { Page } from '@playwright/test';
import { untilEstablished } from 'sandbox';
import { CORPUS_DIR, NO_CORPUS, readCorpus } from '../forms/corpus';
import { DB_INSTANCE, FormPage } from '../forms/FormPage';
import { expect } from '../harness';
import { median, record } from './measure';
import { sandboxTest as test } from './rig/fixtures';
import { scaled } from './scale';

const ROUNDS = scaled(7);
const KEYSTROKES = 40;
const LARGE = 'xvshnkeycloaks.vshn.appcat.vshn.io';

const requestLink = (page: Page, offering: string) =>
  page.locator(`a[href$="/${offering}"]`);

/** From the click on an offering, whose schema has not been fetched, until its fields are painted. */
function timeOpening(page: Page, offering: string): Promise<number> {
  return requestLink(page, offering).evaluate(async (link: HTMLElement) => {
    const start = performance.now();
    link.click();
    while (!document.querySelector('form [data-path]')) {
      await new Promise(requestAnimationFrame);
    }
    await new Promise(resolve => setTimeout(resolve));
    return performance.now() - start;
  });
}

/** The main thread's time for one key, from the browser's own accounts: script, style, layout and paint. */
async function timeKeystroke(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function busySeconds() {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value;
  }
  await page.keyboard.type('a', { delay: 200 });
  const before = await busySeconds();
  await page.keyboard.type('a'.repeat(KEYSTROKES), { delay: 30 });
  const spent = (await busySeconds()) - before;
  await expect(page.locator(':focus')).toHaveValue('a'.repeat(KEYSTROKES + 1));
  await session.detach();
  return (spent * 1000) / KEYSTROKES;
}

test('a form of 1,859 fields beside one of 5', async ({
  openAs,
  scratch,
  cluster,
  page,
}) => {
  test.skip(!CORPUS_DIR, NO_CORPUS);
  const { xrd } = readCorpus().find(({ id }) => id.endsWith(`/${LARGE}`));
  await scratch.grant([xrd.spec.group]);
  await scratch.create(xrd);
  await untilEstablished(cluster, LARGE);

  const form = new FormPage(page);
  const subjects = [
    {
      offering: DB_INSTANCE,
      focus: async () => {
        await form.showSettings();
        await form.spec('Database name').focus();
      },
    },
    {
      offering: LARGE,
      // Deep in the form, with the sections on the way there unfolded.
      async focus() {
        await form.field('Find a field').fill('service relativePath');
        await page.keyboard.press('Enter');
        await expect(form.spec('Relative path')).toBeFocused();
      },
    },
  ].map(subject => ({ ...subject, opening: [], keystroke: [] }));

  for (let round = 0; round < ROUNDS; round++) {
    for (const { offering, focus, opening, keystroke } of subjects) {
      await openAs('team-a-dev', '/infrastructure/offerings');
      await page.evaluate(() => sessionStorage.clear());
      // The form's code is loaded first, or that shared cost would flatter the ratio.
      await requestLink(page, 'buckets.storage.example.org').click();
      await expect(form.name).toBeVisible();
      await page.goBack();
      opening.push(await timeOpening(page, offering));
      await focus();
      keystroke.push(await timeKeystroke(page));
    }
  }

  const [small, large] = subjects;
  for (const [name, key, ratio] of [
    ['A form of 1,859 fields opens', 'opening', 3],
    ['A keystroke in it', 'keystroke', 2],
  ]) {
    record({
      name,
      subject: { name: 'xvshnkeycloaks', value: median(large[key]) },
      baseline: { name: 'form of 5 fields', value: median(small[key]) },
      unit: 'ms',
      target: { ratio },
    });
  }
});
