import { waitFor } from 'sandbox';
import { expect, RunningPlugin, unique } from '../harness';
import { listen } from './listen';
import { statusOf, test, untilOffered } from './widgets';

const limits = {
  writesPerMinute: 25,
  dryRunsPerMinute: 7,
  revealsPerMinute: 5,
  streamsPerUser: 3,
};
let plugin: RunningPlugin;

test.beforeAll(async ({ extraPlugin, widgets }) => {
  plugin = await extraPlugin({
    config: [{ permission: { enabled: false }, crossplanePortal: { limits } }],
  });
  await untilOffered(plugin.portal, widgets.name);
});
test.afterAll(() => plugin?.stop());

test('streams are capped for each user', async () => {
  const open = (user: string) => listen(plugin.portal.as(user));
  const streams = [];
  while (streams.length < limits.streamsPerUser)
    streams.push(await waitFor('a stream', () => open('team-a-dev')));

  expect(await statusOf(open('team-a-dev'))).toBe(429);
  await expect
    .poll(() => plugin.auditEvents('open-stream').at(-1))
    .toMatchObject({ status: 'failed', actor: 'user:default/team-a-dev' });
  streams.push(await open('team-a-lead'));
  streams[0].close();
  streams.push(await waitFor('the freed place', () => open('team-a-dev')));
  for (const stream of streams) stream.close();
});

test('reveals, writes and dry runs have limits of their own, for each caller', async ({
  widgets,
}) => {
  const { portal } = plugin;
  const path = `/resources/local/${widgets.name}/team-b/${unique('absent')}`;
  for (const [limit, suffix, options] of [
    [
      limits.revealsPerMinute,
      '/connection/reveal',
      { method: 'POST', body: { secret: 'x' } },
    ],
    [
      limits.dryRunsPerMinute,
      '?dryRun=true',
      { method: 'PATCH', body: { uid: '', base: {}, spec: {} } },
    ],
    [limits.writesPerMinute, '', { method: 'DELETE' }],
  ] as const) {
    const call = (user: string) => portal.api(user, path + suffix, options);
    expect((await call('team-b-dev')).status).toBe(404);
    const replies = await Promise.all(
      Array.from({ length: limit }, () => call('team-b-dev')),
    );

    const refused = replies.find(({ status }) => status === 429);
    expect(Number(refused?.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await refused?.json()).error.message).toContain(
      `limit of ${limit} `,
    );
    expect((await call('platform-admin')).status).toBe(404);
  }
  expect((await portal.api('team-b-dev', path)).status).toBe(404);
});
