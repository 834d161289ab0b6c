/*
 * Loads a cluster's credentials. It runs again after a 401, so that a rotated
 * token is picked up.
 */
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { toError } from '@backstage/errors';
import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';
import { KubeConfig, type Cluster } from '@kubernetes/client-node';
import type { ConnectionSettings } from '../ConnectionSettings';
import type { CredentialSource } from './CredentialCache';
import { takeSource } from './kubeconfigSource';
import { proxyFromEnvironment, proxyUrl } from './proxy';

export interface Credentials {
  kubeConfig: KubeConfig;
  /** For a credential that `kubeConfig` does not supply. */
  source?: CredentialSource;
  server: string;
  proxy?: URL;
}
type Identity = Pick<Credentials, 'kubeConfig' | 'source'>;

/** Names the key of the cluster's config that is at fault. */
export class CredentialsError extends Error {
  constructor(
    readonly key: keyof ConnectionSettings,
    message: string,
  ) {
    super(message);
  }
}

function reading<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    // A YAML error goes on to quote the file, which holds credentials.
    throw new CredentialsError(
      'kubeconfig',
      `Cannot read ${file}: ${toError(error).message.split('\n')[0]}`,
    );
  }
}

function fromFile(file: string, context: string | undefined): Identity {
  const kubeConfig = new KubeConfig();
  const text = reading(file, () => readFileSync(file, 'utf8'));
  reading(file, () => kubeConfig.loadFromString(text));
  kubeConfig.makePathsAbsolute(dirname(file));
  if (context) kubeConfig.setCurrentContext(context);
  if (!kubeConfig.getCurrentCluster()) {
    const known =
      kubeConfig
        .getContexts()
        .map(({ name }) => name)
        .join(', ') || 'none';
    throw new CredentialsError(
      'context',
      `${file} has no usable context "${kubeConfig.getCurrentContext() ?? ''}". It has: ${known}`,
    );
  }
  const source = reading(file, () => takeSource(kubeConfig, file, text));
  return { kubeConfig, source };
}

function fromPod(): Identity {
  if (!process.env.KUBERNETES_SERVICE_HOST) {
    throw new CredentialsError(
      'inCluster',
      'KUBERNETES_SERVICE_HOST is not set, so this is not a pod',
    );
  }
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromCluster();
  return { kubeConfig };
}

function authorityOf({
  caData,
  caFile,
}: ConnectionSettings): string | undefined {
  if (!caData && !caFile) return undefined;
  try {
    const pem = caFile
      ? readFileSync(caFile)
      : Buffer.from(
          caData ?? '',
          caData?.includes('-----BEGIN') ? 'utf8' : 'base64',
        );
    void new X509Certificate(pem);
    return pem.toString('base64');
  } catch (error) {
    throw new CredentialsError(
      caFile ? 'caFile' : 'caData',
      `Cannot read a PEM certificate: ${toError(error).message}`,
    );
  }
}

function fromUrl(
  config: ConnectionSettings,
  url: string,
  provider?: CredentialProvider,
): Identity {
  const { name, credentialProvider } = config;
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromClusterAndUser(
    {
      name,
      server: url,
      caData: authorityOf(config),
      skipTLSVerify: config.skipTLSVerify ?? false,
    },
    { name, token: config.token },
  );
  const source: CredentialSource | undefined = provider && {
    title: credentialProvider
      ? `the credential provider ${credentialProvider}`
      : "the cluster's authProvider",
    renewsEarly: true,
    obtain: async request =>
      provider.getCredential({ ...request, cluster: name, url }),
  };
  return { kubeConfig, source };
}

function identityOf(config: ConnectionSettings, provider?: CredentialProvider) {
  if (config.kubeconfig) return fromFile(config.kubeconfig, config.context);
  return config.url ? fromUrl(config, config.url, provider) : fromPod();
}

function proxyOf(config: ConnectionSettings, cluster: Cluster) {
  // A pod's own API server is behind no proxy, and NO_PROXY often forgets its address.
  if (config.inCluster) return undefined;
  try {
    return cluster.proxyUrl
      ? proxyUrl(cluster.proxyUrl, 'proxy-url')
      : proxyFromEnvironment(cluster.server);
  } catch (error) {
    throw new CredentialsError(
      config.kubeconfig ? 'kubeconfig' : 'url',
      toError(error).message,
    );
  }
}

export function loadCredentials(
  config: ConnectionSettings,
  provider?: CredentialProvider,
): Credentials {
  const { kubeConfig, source } = identityOf(config, provider);
  // Each way to load it has made sure of one.
  const cluster = kubeConfig.getCurrentCluster() as Cluster;
  const proxy = proxyOf(config, cluster);
  kubeConfig.clusters = [{ ...cluster, proxyUrl: proxy?.href }];
  const server = cluster.server.replace(/\/+$/, '');
  return { kubeConfig, source, server, proxy };
}
