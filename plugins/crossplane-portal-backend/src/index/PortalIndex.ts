import { EventEmitter } from 'node:events';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';
import { invalidConfig, type PortalConfig } from '../config/readConfig';
import { ApiServerConnection } from '../kube/ApiServerConnection';
import { KubeApi } from '../kube/KubeApi';
import { CredentialsError } from '../kube/login/credentials';
import { coded } from '../model/errors';
import type { Convention } from '../model/health/conventions/Convention';
import type { VersionedMemory } from '../model/health/memory';
import type { Resource } from '../model/resource';
import type { Cluster } from './Cluster';
import { ClusterWatcher } from './ClusterWatcher';
import type { IndexEvents } from './events';
import type { OutlineStorage } from './Outlines';

/** The live picture of all clusters, which share nothing but this object's events. */
export class PortalIndex {
  readonly events = new EventEmitter<IndexEvents>().setMaxListeners(0);
  readonly clusters: Cluster[];
  readonly #watchers: ClusterWatcher[];

  constructor(
    config: PortalConfig,
    logger: LoggerService,
    conventions: Convention,
    /** In the order of the config's clusters. */
    outlineStorage: OutlineStorage[],
    /** What was stored of each cluster's health. */
    remembered?: Map<string, Map<string, VersionedMemory>>,
    /** In the order of the config's clusters. */
    credentialProviders: (CredentialProvider | undefined)[] = [],
  ) {
    // All connections come first, so that bad config leaves no watch running.
    const connections = config.clusters.map((cluster, i) => {
      try {
        return new ApiServerConnection(cluster, credentialProviders[i]);
      } catch (error) {
        throw error instanceof CredentialsError
          ? invalidConfig(['clusters', i, error.key], error.message)
          : error;
      }
    });
    const defaultOwner =
      config.defaultOwner ?? config.admins[0] ?? 'group:default/unknown';
    this.#watchers = config.clusters.map(
      (cluster, i) =>
        new ClusterWatcher({
          config: cluster,
          api: new KubeApi(connections[i]),
          defaultOwner,
          conventions,
          health: {
            remembered: remembered?.get(cluster.name),
            settleMs: config.notifications.settleSeconds * 1000,
          },
          outlineStorage: outlineStorage[i],
          events: this.events,
          logger: logger.child({ cluster: cluster.name }),
        }),
    );
    this.clusters = this.#watchers.map(({ cluster }) => cluster);
  }

  findCluster(name: string): Cluster | undefined {
    return this.clusters.find(cluster => cluster.name === name);
  }

  /** For a name that a caller gave. */
  cluster(name: string): Cluster {
    const cluster = this.findCluster(name);
    if (!cluster)
      throw coded(NotFoundError, refusal('no-such-cluster', { cluster: name }));
    return cluster;
  }

  resources(): Resource[] {
    return this.clusters.flatMap(({ resources }) => resources.values());
  }

  stop(): void {
    for (const watcher of this.#watchers) watcher.stop();
  }
}
