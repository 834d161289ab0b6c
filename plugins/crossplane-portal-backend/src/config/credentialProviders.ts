import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import { toError } from '@backstage/errors';
import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';
import { cloudProvider } from './cloudProvider';
import type { ClusterConfig } from './clusterConfig';
import { cloudClusterNamed } from './kubernetesClusters';
import { invalidConfig } from './readConfig';

/** The providers that modules have added, and which provider each cluster uses. */
export class CredentialProviders {
  readonly #added = new Map<string, CredentialProvider>();

  add(name: string, provider: CredentialProvider): void {
    if (this.#added.has(name))
      throw new Error(`The credential provider "${name}" is added twice`);
    this.#added.set(name, provider);
  }

  /** In the order of the clusters. One that needs no provider has none. */
  of(
    clusters: ClusterConfig[],
    services: { rootConfig: Config; logger: LoggerService },
  ): (CredentialProvider | undefined)[] {
    return clusters.map(({ credentialProvider, kubernetesCluster }, i) => {
      try {
        if (credentialProvider) return this.#named(credentialProvider);
        const cloud = cloudClusterNamed(kubernetesCluster, services.rootConfig);
        return cloud && cloudProvider(cloud, services);
      } catch (error) {
        const key = credentialProvider
          ? 'credentialProvider'
          : 'kubernetesCluster';
        throw invalidConfig(['clusters', i, key], toError(error).message);
      }
    });
  }

  #named(name: string): CredentialProvider {
    const provider = this.#added.get(name);
    if (provider) return provider;
    const known = [...this.#added.keys()].join(', ') || 'none';
    throw new Error(
      `No module has added the credential provider "${name}". Added: ${known}`,
    );
  }
}
