import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  resourceKey,
  type ResourceAddress,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import type { PullRequestStore } from '../../store/PullRequestStore';
import { pendingRequestOf, type Listed } from './Listed';
import { PendingPullRequests } from './PendingPullRequests';
import { SortedListing } from './SortedListing';

export interface ListingEvents {
  row: [previous: Listed | undefined, next: Listed | undefined];
  /** Something in a resource's tree changed, or its pull request did, whether or not its row did. */
  detail: [key: string];
}

interface ListingOptions {
  index: PortalIndex;
  store: Pick<PullRequestStore, 'pending'>;
  /** Those in the config. A pull request to any other is left out. */
  repositories: string[];
  logger: LoggerService;
}

/**
 * What lists and streams show: the index's resources, joined with the pull requests
 * that are pending. It follows the index within the same turn, so the two never differ.
 */
export class Listing {
  readonly events = new EventEmitter<ListingEvents>().setMaxListeners(0);
  readonly #rows = new SortedListing();
  readonly #pending = new PendingPullRequests();
  /** The rows that can change without an event about their resource: requests, and those that could not be worked out yet. */
  readonly #unsettled = new Map<string, ResourceAddress>();
  #refreshed = Promise.resolve();

  constructor(private readonly options: ListingOptions) {
    const { index } = options;
    for (const { key, summary } of index.resources())
      this.#update(key, summary);
    index.events
      .on('resource', (previous, next) => {
        const changed = next ?? previous;
        if (changed) this.#update(changed.key, changed.summary);
      })
      .on('tree', key => {
        const address = this.#unsettled.get(key);
        if (address) this.#update(key, address);
        this.events.emit('detail', key);
      })
      .on('structure', cluster => {
        for (const [key, address] of this.#unsettled)
          if (address.cluster === cluster) this.#update(key, address);
      });
  }

  /** Takes a `resourceKey`. */
  get(key: string): Listed | undefined {
    return this.#rows.get(key);
  }

  /** Every row, or those in some namespaces, in the order of `sortKeyOf`. */
  rows(namespaces?: string | string[]): Listed[] {
    return this.#rows.list(namespaces);
  }

  /** Completes the summary of a resource that was read afresh. */
  withPullRequest(summary: ResourceSummary): ResourceSummary {
    const pullRequest = this.#pending.about(resourceKey(summary), summary.uid);
    return pullRequest ? { ...summary, pullRequest } : summary;
  }

  /** Reads what any replica has recorded, and lists it before it resolves. Reads take turns, so an older one never wins. */
  refresh(): Promise<void> {
    const { store, repositories, logger } = this.options;
    if (!repositories.length) return this.#refreshed;
    this.#refreshed = this.#refreshed
      .then(async () => {
        const records = (await store.pending()).filter(({ repository }) =>
          repositories.includes(repository),
        );
        for (const address of this.#pending.replace(records)) {
          const key = resourceKey(address);
          this.#update(key, address);
          this.events.emit('detail', key);
        }
      })
      .catch(error =>
        logger.warn('Cannot read the pending pull requests', toError(error)),
      );
    return this.#refreshed;
  }

  #update(key: string, address: ResourceAddress): void {
    const cluster = this.options.index.findCluster(address.cluster);
    if (!cluster) return;
    // Whatever is listed stays until the index can say more.
    if (!cluster.owners.known || cluster.resources.isHeldBack(key)) {
      this.#unsettled.set(key, address);
      return;
    }

    const previous = this.#rows.get(key);
    const next = this.#rowOf(cluster, key);
    if (next?.type === 'request') this.#unsettled.set(key, address);
    else this.#unsettled.delete(key);
    if (isDeepStrictEqual(previous, next)) return;
    this.#rows.apply(previous, next);
    this.events.emit('row', previous, next);

    // The details of a resource say what refers to it.
    const [before = [], after = []] = [previous, next].map(
      row => row?.summary.references,
    );
    if (!isDeepStrictEqual(before, after))
      for (const target of [...before, ...after])
        this.events.emit('detail', resourceKey(target));
  }

  #rowOf(
    cluster: Pick<
      Cluster,
      'resources' | 'offerings' | 'owners' | 'reachability'
    >,
    key: string,
  ): Listed | undefined {
    const resource = cluster.resources.get(key);
    if (resource) {
      this.#pending.seen(key);
      return {
        ...resource,
        type: 'resource',
        summary: this.withPullRequest(resource.summary),
      };
    }
    const record = this.#pending.awaited(key);
    return record && cluster.owners.covers(record.address.namespace)
      ? pendingRequestOf(cluster, record)
      : undefined;
  }
}
