import { writeFileSync } from 'node:fs';
import { freePort, Kube } from 'sandbox';
import { expect, test } from '../harness';

test('connects by exec plugin and by URL, and starts with a cluster that is out of reach', async ({
  state,
  extraPlugin,
}, testInfo) => {
  const { config } = new Kube(state.clusters[0].portalKubeconfig);
  const { server, caFile, caData } = config.getCurrentCluster();
  const { token } = config.getCurrentUser();

  const credential = JSON.stringify({
    apiVersion: 'client.authentication.k8s.io/v1',
    kind: 'ExecCredential',
    status: { token },
  });
  const exec = {
    command: process.execPath,
    args: ['-p', 'process.env.CREDENTIAL'],
    env: [{ name: 'CREDENTIAL', value: credential }],
  };
  config.users = [{ name: config.getCurrentUser().name, exec }];
  const kubeconfig = testInfo.outputPath('exec.kubeconfig');
  writeFileSync(kubeconfig, config.exportConfig());

  const { portal, stop } = await extraPlugin({
    clusters: [
      { name: 'gone', url: `https://127.0.0.1:${await freePort()}`, token },
      { name: 'exec', kubeconfig },
      { name: 'url', url: server, token, caFile, caData },
      { name: 'wrong-token', url: server, token: 'wrong', caFile, caData },
    ],
  });
  const client = portal.as('team-a-dev');
  await expect
    .poll(async () => (await client.listClusters()).items)
    .toMatchObject([
      {
        name: 'gone',
        state: 'unreachable',
        problems: [expect.stringContaining('ECONNREFUSED')],
      },
      { name: 'exec', state: 'connected' },
      { name: 'url', state: 'connected' },
      {
        name: 'wrong-token',
        state: 'unreachable',
        problems: [expect.stringContaining('Unauthorized')],
      },
    ]);

  const offering = 'buckets.storage.example.org';
  const { items } = await client.listOfferings();
  expect(
    items.filter(({ name }) => name === offering).map(({ cluster }) => cluster),
  ).toEqual(['exec', 'url']);
  await expect(
    client.getOffering({ params: { cluster: 'gone', offering } }),
  ).rejects.toMatchObject({ status: 503 });
  await stop();
});

test('bad config stops the start with the name of the key', async ({
  extraPlugin,
}) => {
  await expect(
    extraPlugin({
      clusters: [{ name: 'local', kubeconfig: '/no/such/file' }],
    }),
  ).rejects.toThrow('crossplanePortal.clusters[0].kubeconfig');
});
