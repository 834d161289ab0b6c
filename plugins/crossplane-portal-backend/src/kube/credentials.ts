/*
 * Loads a cluster's credentials. It runs again after a 401, so that a rotated
 * token is picked up.
 */
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { toError } from '@backstage/errors';
import { KubeConfig } from '@kubernetes/client-node';
import type { ConnectionSettings } from './ConnectionSettings';

/** Names the key of the cluster's config that is at fault. */
export class CredentialsError extends Error {
  constructor(
    readonly key: keyof ConnectionSettings,
    message: string,
  ) {
    super(message);
  }
}

function fromFile(file: string, context: string | undefined): KubeConfig {
  const kubeConfig = new KubeConfig();
  try {
    kubeConfig.loadFromFile(file);
  } catch (error) {
    // A YAML error goes on to quote the file, which holds credentials.
    throw new CredentialsError(
      'kubeconfig',
      `Cannot read ${file}: ${toError(error).message.split('\n')[0]}`,
    );
  }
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
  return kubeConfig;
}

function fromPod(): KubeConfig {
  if (!process.env.KUBERNETES_SERVICE_HOST) {
    throw new CredentialsError(
      'inCluster',
      'KUBERNETES_SERVICE_HOST is not set, so this is not a pod',
    );
  }
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromCluster();
  return kubeConfig;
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

export function loadCredentials(config: ConnectionSettings): KubeConfig {
  if (config.kubeconfig) return fromFile(config.kubeconfig, config.context);
  if (!config.url) return fromPod();
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromClusterAndUser(
    {
      name: config.name,
      server: config.url,
      caData: authorityOf(config),
      skipTLSVerify: config.skipTLSVerify ?? false,
    },
    { name: config.name, token: config.token },
  );
  return kubeConfig;
}
