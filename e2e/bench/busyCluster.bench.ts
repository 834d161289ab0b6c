import { BrowserContext, Page } from '@playwright/test';
import { NAMESPACE, refTo } from 'sandbox';
import { expect } from '../harness';
import { rows } from '../ui/pages';
import { record } from './measure';
import { Estate } from './rig/Estate';
import { bareTest as test } from './rig/fixtures';
import { NO_ENTITIES } from './rig/Host';
import { namespacesOf, xrRef } from './rig/objects';
import { pace } from './rig/pace';
import { createResource, deleteResource } from './rig/seed';
import { StatusWriter } from './rig/StatusWriter';
import { scaled } from './scale';

const SIZE = { xrds: 5, xrs: 400, children: 1 };
const RATE = { perSecond: 20, seconds: scaled(20, 3) };
const VISITS = 5;
/** Longer than the client's longest rest between two reads of a query. */
const QUIET_MS = 6000;

/** A tab, and the requests that it has made of the plugin. */
async function open(context: BrowserContext, user: string, url: string) {
  await context.addInitScript(
    name => localStorage.setItem('demo-user', name),
    user,
  );
  const page = await context.newPage();
  const requests: string[] = [];
  page.on('request', request => {
    const { pathname } = new URL(request.url());
    if (pathname.startsWith('/api/crossplane-portal/')) requests.push(pathname);
  });
  await page.goto(url);
  return { page, requests };
}

/** The requests that are made during some work, and in the wake of it. */
async function requestsDuring(
  { page, requests }: { page: Page; requests: string[] },
  work: () => Promise<unknown>,
): Promise<string[]> {
  await page.waitForTimeout(QUIET_MS);
  const before = requests.length;
  await work();
  await page.waitForTimeout(QUIET_MS);
  return requests.slice(before);
}

test("one's own list while other teams' resources change", async ({
  ownSupervisor,
  browser,
}) => {
  const estate = await Estate.start(ownSupervisor, SIZE);
  const { kube } = estate;
  // The team keeps two pages' worth, so that its list is only partly loaded.
  const theirs = namespacesOf(SIZE).slice(2);
  for (const name of theirs)
    await kube.patch(refTo(NAMESPACE, name), {
      metadata: { annotations: { 'backstage.io/owner': 'team-b' } },
    });
  const base = `${(await estate.startPortal(NO_ENTITIES)).backend.url}/infrastructure`;

  const context = await browser.newContext();
  const list = await open(context, 'team-a-dev', `${base}/resources`);
  await expect(list.page.getByText('200 resources')).toBeVisible();
  const overview = await open(
    await browser.newContext(),
    'platform-admin',
    `${base}/platform`,
  );
  const byTeam = overview.page.getByRole('region', { name: 'By team' });
  await expect(
    byTeam.getByRole('link', { name: 'team-b: 200 Ready' }),
  ).toBeVisible();

  const writer = new StatusWriter(estate);
  const targets = writer.targets
    .filter(({ metadata }) => theirs.includes(metadata.namespace))
    .slice(0, RATE.perSecond);
  // The first flip makes a target ready, which it already is.
  for (const target of targets) await writer.flip(target);
  const overviewBefore = overview.requests.length;
  const whileBusy = await requestsDuring(list, () =>
    pace(RATE, async n => {
      if (n % RATE.perSecond === 0) {
        const passing = xrRef(SIZE, 2 * SIZE.xrs - 1 - n / RATE.perSecond);
        await createResource(kube, SIZE, passing);
        await deleteResource(kube, SIZE, passing);
      }
      await writer.flip(targets[n % targets.length]);
    }),
  );
  record({
    name: `Requests while other teams' resources change ${RATE.perSecond} times a second`,
    subject: { name: 'own list', value: whileBusy.length },
    baseline: {
      name: 'platform overview',
      value: overview.requests.length - overviewBefore,
    },
    unit: 'requests',
    target: { value: 0 },
  });

  // Silence counts only if both pages are still live.
  await createResource(kube, SIZE, xrRef(SIZE, SIZE.xrs));
  await expect(list.page.getByText('201 resources')).toBeVisible();
  await expect(
    byTeam.getByRole('link', { name: 'team-a: 201 Ready' }),
  ).toBeVisible();

  const other = await open(context, 'team-a-dev', `${base}/resources`);
  const whileVisiting = await requestsDuring(list, async () => {
    for (let n = 0; n < VISITS; n++) {
      const followed = context.waitForEvent('response', response =>
        response.url().includes('detail='),
      );
      await rows(other.page).nth(n).getByRole('link').click();
      await followed;
      await other.page.goBack();
    }
  });
  record({
    name: 'Reads by that list while another tab opens and leaves resources',
    // The first tab holds the streams of both.
    subject: {
      name: 'own list',
      value: whileVisiting.filter(path => !path.endsWith('/stream')).length,
    },
    baseline: { name: 'visits', value: VISITS },
    unit: 'requests',
    target: { value: 0 },
  });
});
