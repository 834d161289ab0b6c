import { ConfigReader } from '@backstage/config';
import { readConfig } from './readConfig';

function clusterOf(settings, rest = {}) {
  const clusters = [{ name: 'prod', ...settings }];
  return readConfig(
    new ConfigReader({ crossplanePortal: { clusters }, ...rest }),
  ).clusters[0];
}

describe("a cluster from Backstage's kubernetes config", () => {
  const url = 'https://127.0.0.1:6443';
  const clusters = [
    {
      name: 'EU Prod',
      title: 'Europe',
      url,
      authProvider: 'serviceAccount',
      serviceAccountToken: 't',
      dashboardUrl: 'x',
    },
    { name: 'gke', url, authProvider: 'google' },
  ];
  const kubernetes = {
    clusterLocatorMethods: [{ type: 'catalog' }, { type: 'config', clusters }],
  };

  it('lends its connection and title', () => {
    expect(
      clusterOf({ kubernetesCluster: 'EU Prod' }, { kubernetes }),
    ).toMatchObject({
      name: 'prod',
      title: 'Europe',
      url,
      token: 't',
    });
  });

  it.each([
    [{ kubernetesCluster: 'us' }, 'It lists: EU Prod, gke'],
    [{ kubernetesCluster: 'gke' }, 'needs authProvider: serviceAccount'],
    [{ kubernetesCluster: 'EU Prod', url }, 'Set either this or url'],
  ])('is refused as %j', (settings, message) => {
    expect(() => clusterOf(settings, { kubernetes })).toThrow(message);
  });
});
