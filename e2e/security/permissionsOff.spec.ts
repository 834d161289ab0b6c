import { generateKeyPairSync, sign } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPortalClient } from '@crossplane-portal/plugin-crossplane-portal-common';
import { expect, ExtraBackend, unique } from '../harness';
import { listen } from './listen';
import { checkRouteTable } from './routeTable';
import { statusOf, test, untilOffered, untilSubGroupKnown } from './widgets';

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
