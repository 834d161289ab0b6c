import type { RequestOptions } from 'node:https';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { loadCredentials } from './credentials';

const load = config => loadCredentials({ name: 'a', ...config }).kubeConfig;

describe('loadCredentials', () => {
  const dir = createMockDirectory();
  const environment = process.env;
  afterEach(() => {
    process.env = environment;
  });

  const kubeconfig = {
    'current-context': 'one',
    clusters: ['one', 'two'].map(name => ({
      name,
      cluster: { server: `https://${name}.invalid` },
    })),
    users: ['one', 'two'].map(name => ({
      name,
      user: { token: `token-${name}` },
    })),
    contexts: ['one', 'two'].map(name => ({
      name,
      context: { cluster: name, user: name },
    })),
  };

  it('uses the named context, and lists the others when there is none of that name', async () => {
    dir.setContent({ config: JSON.stringify(kubeconfig) });
    const options: RequestOptions = {};
    await load({
      kubeconfig: dir.resolve('config'),
      context: 'two',
    }).applyToHTTPSOptions(options);
    expect(options.headers).toEqual({ Authorization: 'Bearer token-two' });
    expect(() =>
      load({ kubeconfig: dir.resolve('config'), context: 'three' }),
    ).toThrow('no usable context "three". It has: one, two');
  });

  it('does not quote a kubeconfig that it cannot parse', () => {
    dir.setContent({ config: 'users:\n  - token: hunter2-hunter2\n\tbroken' });
    expect(() => load({ kubeconfig: dir.resolve('config') })).toThrow(
      /^Cannot read (?!.*hunter2)/s,
    );
  });

  it("uses the pod's ServiceAccount, and says so when there is no pod", () => {
    process.env = {
      KUBERNETES_SERVICE_HOST: '127.0.0.1',
      KUBERNETES_SERVICE_PORT: '6443',
    };
    const inPod = load({ inCluster: true });
    expect(inPod.getCurrentCluster()?.server).toBe('https://127.0.0.1:6443');
    expect(inPod.getCurrentUser()?.authProvider.config.tokenFile).toBe(
      '/var/run/secrets/kubernetes.io/serviceaccount/token',
    );
    process.env = {};
    expect(() => load({ inCluster: true })).toThrow(
      'KUBERNETES_SERVICE_HOST is not set',
    );
  });
});
