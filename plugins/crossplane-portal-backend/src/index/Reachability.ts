import type { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { LoggerService } from '@backstage/backend-plugin-api';
import type { ClusterStatus } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from './Cluster';
import type { IndexEvents } from './events';
import { refusedWatchesOf, type RefusedWatch } from './refusedWatches';

const STATES = {
  loading: 'connecting',
  synced: 'connected',
  forbidden: 'unreachable',
  absent: 'unreachable',
  failed: 'unreachable',
} as const;

/** A cluster's status. The watch on its XRDs decides whether it counts as reachable. */
export class Reachability {
  /** Replaced when it changes, never altered. */
  status: ClusterStatus;
  /** What `status.problems` tells of while the cluster is connected. */
  refused: RefusedWatch[] = [];
  #listed = false;

  constructor(
    private readonly cluster: Pick<
      Cluster,
      'config' | 'definitions' | 'owners' | 'objects' | 'offerings'
    >,
    private readonly events: EventEmitter<IndexEvents>,
    private readonly logger: LoggerService,
  ) {
    const { name, title = name } = cluster.config;
    this.status = { name, title, state: 'connecting', problems: [] };
  }

  publish(): void {
    const { definitions, offerings, owners } = this.cluster;
    const environments = owners.environments();
    const { state, problem } = definitions.xrds.status;
    this.#listed ||= state === 'synced';
    const refused = refusedWatchesOf(this.cluster);
    const status: ClusterStatus = {
      ...this.status,
      state: STATES[state],
      problems: problem
        ? [
            state === 'absent'
              ? `Crossplane is not installed. ${problem}`
              : problem,
          ]
        : [...new Set(refused.map(watch => watch.problem))],
      offerings: this.#listed
        ? offerings
            .values()
            .map(({ name }) => name)
            .sort()
        : undefined,
      environments: environments.length ? environments : undefined,
    };
    if (isDeepStrictEqual([status, refused], [this.status, this.refused]))
      return;

    for (const added of status.problems.filter(
      text => !this.status.problems.includes(text),
    ))
      this.logger.warn(added);
    if (status.state !== this.status.state)
      this.logger.info(`The cluster ${status.name} is ${status.state}`);
    this.status = status;
    this.refused = refused;
    this.events.emit('cluster', status);
  }
}
