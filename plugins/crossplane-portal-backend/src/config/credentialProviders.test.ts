import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { CredentialProviders } from './credentialProviders';
import { readConfig } from './readConfig';

jest.mock('@backstage/plugin-kubernetes-backend', () => {
  throw new Error('Cannot find module');
});

const url = 'https://127.0.0.1:6443';
const vault = { getCredential: jest.fn() };

function providerOf(cluster) {
  const clusters = [
    { name: 'eks', url, authProvider: 'aws' },
    { name: 'own', url, authProvider: 'pinniped' },
    {
      name: 'plain',
      url,
      authProvider: 'serviceAccount',
      serviceAccountToken: 't',
    },
  ];
  const rootConfig = new ConfigReader({
    kubernetes: { clusterLocatorMethods: [{ type: 'config', clusters }] },
    crossplanePortal: { clusters: [{ name: 'a', ...cluster }] },
  });
  const providers = new CredentialProviders();
  providers.add('vault', vault);
  return providers.of(readConfig(rootConfig).clusters, {
    rootConfig,
    logger: mockServices.logger.mock(),
  })[0];
}

describe('without the Kubernetes plugin', () => {
  it.each([
    [{ url, token: 't' }, undefined],
    [{ kubernetesCluster: 'plain' }, undefined],
    [{ url, credentialProvider: 'vault' }, vault],
    [{ kubernetesCluster: 'own', credentialProvider: 'vault' }, vault],
    [{ kubernetesCluster: 'eks', credentialProvider: 'vault' }, vault],
  ])('%j starts', (cluster, provider) => {
    expect(providerOf(cluster)).toBe(provider);
  });

  it.each([
    [
      { kubernetesCluster: 'eks' },
      'clusters[0].kubernetesCluster: authProvider: aws needs @backstage/plugin-kubernetes-backend',
    ],
    [
      { url, credentialProvider: 'valut' },
      'credentialProvider: No module has added the credential provider "valut". Added: vault',
    ],
    [{ url, token: 't', credentialProvider: 'vault' }, 'Set either token or'],
    [{ inCluster: true, credentialProvider: 'vault' }, 'Only used with url'],
  ])('%j stops the start', (cluster, message) => {
    expect(() => providerOf(cluster)).toThrow(message);
  });
});

it('refuses two providers of one name', () => {
  const providers = new CredentialProviders();
  providers.add('vault', vault);
  expect(() => providers.add('vault', vault)).toThrow('"vault" is added twice');
});
