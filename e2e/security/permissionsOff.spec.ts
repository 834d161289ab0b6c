import { generateKeyPairSync, sign } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPortalClient } from '@crossplane-portal/plugin-crossplane-portal-common';
import { waitFor } from 'sandbox';
import { expect, ExtraBackend, unique } from '../harness';
import { auditEvents } from '../harness/auditLog';
import { listen } from './listen';
import { checkRouteTable } from './routeTable';
import { statusOf, test, untilOffered, untilSubGroupKnown } from './widgets';

const limits = {
  writesPerMinute: 25,
  dryRunsPerMinute: 7,
  revealsPerMinute: 5,
  streamsPerUser: 3,
};
const keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });
let backend: ExtraBackend;

test.beforeAll(async ({ extraBackend, state, widgets }) => {
  const stem = join(state.binDir, '..', unique('signing-key'));
  const key = {
    keyId: 'test',
    publicKeyFile: `${stem}.pub`,
    privateKeyFile: stem,
  };
  writeFileSync(
    key.publicKeyFile,
    keys.publicKey.export({ type: 'spki', format: 'pem' }),
  );
  writeFileSync(
    key.privateKeyFile,
    keys.privateKey.export({ type: 'pkcs8', format: 'pem' }),
  );
  backend = await extraBackend({
    entry: join(__dirname, 'policyBackend.ts'),
    config: [
      {
        permission: { enabled: false },
        auth: { keyStore: { provider: 'static', static: { keys: [key] } } },
        crossplanePortal: { limits },
      },
    ],
  });
  await untilOffered(backend.portal, widgets.name);
  await untilSubGroupKnown(backend.portal);
});
test.afterAll(() => backend?.program.stop());

/** Backstage issues no token for less than ten minutes, so this signs one with the backend's key. */
function expiringAt(token: string, exp: number): string {
  const [header, claims] = token
    .split('.', 2)
    .map(part => JSON.parse(Buffer.from(part, 'base64url').toString()));
  const signed = (...parts: object[]) => {
    const text = parts
      .map(part => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${text}.${sign('sha256', Buffer.from(text), { key: keys.privateKey, dsaEncoding: 'ieee-p1363' }).toString('base64url')}`;
  };
  const limited = signed(
    { typ: 'vnd.backstage.limited-user', alg: header.alg, kid: header.kid },
    { sub: claims.sub, iat: claims.iat, exp },
  );
  return signed(header, { ...claims, exp, uip: limited.split('.')[2] });
}

test('the access table holds with permissions switched off', ({
  cluster,
  widgets,
}) => checkRouteTable(backend.portal, cluster, widgets, 'team-a'));

test('a stream ends when its token expires', async () => {
  const { portal } = backend;
  const lasting = await listen(portal.as('platform-viewer'));
  const exp = Math.ceil(Date.now() / 1000) + 4;
  const token = expiringAt(await portal.token('platform-viewer'), exp);
  const client = createPortalClient({
    baseUrl: () => `${portal.url}/api/crossplane-portal`,
    token: () => token,
  });

  await (
    await listen(client)
  ).ended;
  expect(Date.now()).toBeGreaterThan(exp * 1000 - 100);
  await expect.poll(() => statusOf(client.getCaller())).toBe(401);
  expect(await Promise.race([lasting.ended, 'open'])).toBe('open');
  lasting.close();
});

test('streams are capped for each user', async () => {
  const open = (user: string) => listen(backend.portal.as(user));
  const streams = [];
  while (streams.length < limits.streamsPerUser)
    streams.push(await waitFor('a stream', () => open('team-a-dev')));

  expect(await statusOf(open('team-a-dev'))).toBe(429);
  await expect
    .poll(() => auditEvents(backend.program.logFile, 'open-stream').at(-1))
    .toMatchObject({ status: 'failed', actor: 'user:default/team-a-dev' });
  streams.push(await open('team-a-lead'));
  streams[0].close();
  streams.push(await waitFor('the freed place', () => open('team-a-dev')));
  for (const stream of streams) stream.close();
});

test('reveals, writes and dry runs have limits of their own, for each caller', async ({
  widgets,
}) => {
  const { portal } = backend;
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
