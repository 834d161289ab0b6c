/*
 * A cloud's credential, from the authentication strategies of Backstage's Kubernetes plugin. That
 * plugin is an optional peer, and is loaded only for a cluster that needs it.
 */
import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import { toError } from '@backstage/errors';
import type * as KubernetesPlugin from '@backstage/plugin-kubernetes-backend';
import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';
import type { CloudCluster } from './kubernetesClusters';

/**
 * A strategy does not say when its token expires. One that a cloud's SDK or metadata server
 * hands out of its cache may have little more than this left.
 */
const ASSUMED_LIFETIME_MS = 3 * 60_000;

function loadKubernetesPlugin(authProvider: string): typeof KubernetesPlugin {
  try {
    // Not `import()`, to which the loader of dynamic plugins does not show the host's packages.
    return require('@backstage/plugin-kubernetes-backend');
  } catch (error) {
    throw new Error(
      `authProvider: ${authProvider} needs @backstage/plugin-kubernetes-backend among the backend's dependencies. ${toError(error).message.split('\n')[0]}`,
    );
  }
}

/** The strategy's own error would quote the key, and users are shown that. */
function checkGoogleKey(config: Config): void {
  const key = 'kubernetes.googleServiceAccountCredentials';
  try {
    JSON.parse(config.getOptionalString(key) ?? '{}');
  } catch {
    throw new Error(`${key} is not a string of JSON`);
  }
}

export function cloudProvider(
  { authProvider, ...cluster }: CloudCluster,
  { rootConfig: config, logger }: { rootConfig: Config; logger: LoggerService },
): CredentialProvider {
  const plugin = loadKubernetesPlugin(authProvider);
  if (authProvider === 'googleServiceAccount') checkGoogleKey(config);
  const create = {
    aws: () => new plugin.AwsIamStrategy({ config }),
    azure: () => new plugin.AzureIdentityStrategy(logger),
    googleServiceAccount: () =>
      new plugin.GoogleServiceAccountStrategy({ config }),
  }[authProvider];

  let proven: ReturnType<typeof create> | undefined;
  return {
    async getCredential({ url, refused }) {
      // Only a strategy that has just worked is asked again: Azure's repeats a failure for ever.
      const strategy = (!refused && proven) || create();
      proven = undefined;
      const credential = await strategy.getCredential({ ...cluster, url });
      proven = strategy;
      return {
        token: 'token' in credential ? credential.token : undefined,
        expiresAt: new Date(Date.now() + ASSUMED_LIFETIME_MS),
      };
    },
  };
}
