import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { freePort, Kube, listen } from 'sandbox';
import { stringify } from 'yaml';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- the examples are no package
import { crossplanePortalModuleExampleCredentials as example } from '../../examples/credentials/module';
import { expect } from '../harness';
import {
  addressOf,
  pausedXr,
  test,
  untilListed,
  untilOffered,
} from '../security/widgets';

function portalLogin(kubeconfig: string) {
  const { config } = new Kube(kubeconfig);
  const { server, caFile, caData } = config.getCurrentCluster();
  return { server, caFile, caData, token: config.getCurrentUser().token };
}

test("the example module's tokens are renewed for watches alone, which stay live", async ({
  state,
  cluster,
  widgets,
  extraPlugin,
}) => {
  const {
    server: url,
    token,
    ...ca
  } = portalLogin(state.clusters[0].portalKubeconfig);
  const asked: string[] = [];
  const identityProvider = createServer(async (request, reply) => {
    asked.push(await text(request));
    reply.end(JSON.stringify({ access_token: token, expires_in: 2 }));
  });
  const tokenUrl = `http://127.0.0.1:${await listen(identityProvider)}`;
  const { portal, stop } = await extraPlugin({
    features: [example],
    config: [{ clusterLogin: { tokenUrl, clientId: 'id', clientSecret: 's' } }],
    clusters: [
      {
        name: 'local',
        url,
        ...ca,
        credentialProvider: 'oidc-client',
        watchSilenceSeconds: 2,
      },
    ],
  });
  await untilOffered(portal, widgets.name);
  const atStart = asked.length;
  await expect.poll(() => asked.length).toBeGreaterThan(atStart + 1);
  expect(asked[0]).toBe(
    'grant_type=client_credentials&client_id=id&client_secret=s&audience=local',
  );

  const xr = await pausedXr(cluster, widgets.type, 'team-a', []);
  await untilListed(portal, addressOf(widgets.name, xr));
  await stop();
  identityProvider.close();
});

test('watches and reads with a tokenFile, through a proxy that is the only way in', async ({
  state,
  cluster,
  widgets,
  extraPlugin,
}, testInfo) => {
  const { server, caFile, caData, token } = portalLogin(
    state.clusters[0].portalKubeconfig,
  );
  const proxy = createServer().on('connect', (_request, client) => {
    const upstream = connect(Number(new URL(server).port), '127.0.0.1');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  });
  const keys = {
    server: `https://127.0.0.1:${await freePort()}`,
    'certificate-authority': caFile,
    'certificate-authority-data': caData,
    'proxy-url': `http://127.0.0.1:${await listen(proxy)}`,
  };
  const kubeconfig = testInfo.outputPath('kubeconfig');
  writeFileSync(testInfo.outputPath('token'), token);
  writeFileSync(
    kubeconfig,
    stringify({
      'current-context': 'a',
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
      clusters: [{ name: 'a', cluster: keys }],
      users: [{ name: 'a', user: { tokenFile: 'token' } }],
    }),
  );
  const { portal, stop } = await extraPlugin({
    clusters: [{ name: 'local', kubeconfig }],
  });
  await untilOffered(portal, widgets.name);

  const xr = await pausedXr(cluster, widgets.type, 'team-a', []);
  const params = addressOf(widgets.name, xr);
  await untilListed(portal, params);
  expect(await portal.as('team-a-dev').getResource({ params })).toMatchObject({
    uid: xr.metadata.uid,
  });
  await stop();
  proxy.close();
});
