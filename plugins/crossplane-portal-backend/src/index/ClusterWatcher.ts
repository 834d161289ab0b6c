import type { EventEmitter } from 'node:events';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { ClusterConfig } from '../config/clusterConfig';
import type { KubeApi } from '../kube/KubeApi';
import type { Convention } from '../model/health/conventions/Convention';
import { outlineOf } from '../model/outline';
import type { Cluster } from './Cluster';
import { Definitions } from './Definitions';
import type { IndexEvents } from './events';
import { Installations } from './Installations';
import { Judgements, type JudgementOptions } from './Judgements';
import { Objects } from './Objects';
import { Offerings } from './Offerings';
import { Outlines, type OutlineStorage } from './Outlines';
import { Owners } from './Owners';
import { Reachability } from './Reachability';
import { Resources } from './Resources';
import { Teardowns } from './Teardowns';
import { Trees } from './Trees';
import { Usages } from './Usages';

export interface ClusterWatcherOptions {
  config: ClusterConfig;
  api: KubeApi;
  defaultOwner: string;
  /** The adopter's health conventions. */
  conventions: Convention;
  health: Omit<JudgementOptions, 'onDue'>;
  outlineStorage: OutlineStorage;
  events: EventEmitter<IndexEvents>;
  logger: LoggerService;
}

/**
 * Starts one cluster's watches and keeps its `Cluster` current. A watch only
 * marks what it affects; that is published once per turn of the event loop.
 */
export class ClusterWatcher {
  readonly cluster: Cluster;
  readonly #teardowns: Teardowns;
  #scheduled?: NodeJS.Immediate;
  /** Whether anything but single objects has changed: a definition, an owner, the state of a watch. */
  #structureChanged = false;
  #stopped = false;

  constructor(private readonly options: ClusterWatcherOptions) {
    const { config, api, defaultOwner, conventions, events, logger } = options;
    const { name, namespaces } = config;
    const definitions = new Definitions(api, () => this.#schedule(true));
    const owners = new Owners({ config, api, defaultOwner }, namespace => {
      if (namespace)
        this.cluster.resources.touchAll(
          ({ summary }) => summary.namespace === namespace,
        );
      this.#schedule(true);
    });
    const outlines = new Outlines(options.outlineStorage);
    const objects = new Objects({
      api,
      namespaces,
      conventions,
      argoCdLabel: config.delivery.argoCdLabel,
      onDefinedChange: (previous, next) => {
        const [before, after] = [previous, next].map(object => {
          const address = object && this.cluster.trees.addressOf(object);
          return object && address && outlineOf(object, address);
        });
        // Without its XRD, a resource has no address at which to stay.
        if (previous && !before) outlines.forget(previous.uid);
        outlines.follow(before, after);
      },
      onDefinedObject: (object, xrd, how) =>
        events.emit('object', { cluster: name, xrd, object, how }),
      onChange: (previous, next) => {
        if (previous) this.cluster.resources.touch(previous);
        if (next) this.cluster.resources.touch(next);
        this.#schedule(false);
      },
      onStatus: kind => {
        this.cluster.resources.touchKind(kind);
        this.#schedule(true);
      },
    });
    const usages = new Usages(api, namespaces, target => {
      const object = objects.find(target);
      if (!object) return;
      this.cluster.resources.touch(object);
      this.#schedule(false);
    });

    const watched = { name, config, definitions, owners, objects };
    const trees = new Trees(watched, outlines);
    this.#teardowns = new Teardowns({
      ...watched,
      api,
      trees,
      outlines,
      onChange: gone => {
        this.cluster.resources.touch(gone);
        this.#schedule(false);
      },
    });
    const offerings = new Offerings(watched, events);
    const reachability = new Reachability(
      { ...watched, offerings },
      events,
      logger,
    );
    const judgements = new Judgements(
      { objects, usages, reachability },
      {
        ...options.health,
        onDue: address => {
          this.cluster.resources.touchAddress(address);
          this.#schedule(false);
        },
      },
    );
    const resources = new Resources(
      { ...watched, trees, judgements },
      events,
      this.#teardowns,
    );
    this.cluster = {
      ...watched,
      portalApi: api,
      installations: new Installations(api),
      usages,
      trees,
      judgements,
      offerings,
      reachability,
      resources,
    };
  }

  stop(): void {
    const { definitions, usages, owners, objects, portalApi } = this.cluster;
    this.#stopped = true;
    clearImmediate(this.#scheduled);
    this.cluster.judgements.stop();
    definitions.stop();
    usages.stop();
    this.#teardowns.stop();
    owners.namespaces.stop();
    for (const collection of objects.collections()) collection.stop();
    portalApi.connection.close();
  }

  #schedule(structureChanged: boolean): void {
    this.#structureChanged ||= structureChanged;
    if (this.#stopped) return;
    this.#scheduled ??= setImmediate(() => {
      this.#scheduled = undefined;
      try {
        this.#publish();
      } catch (error) {
        this.options.logger.error(
          `Cannot update the index of the cluster ${this.cluster.name}`,
          toError(error),
        );
      }
    });
  }

  #publish(): void {
    const {
      name,
      definitions,
      owners,
      objects,
      offerings,
      reachability,
      resources,
    } = this.cluster;
    const structureChanged = this.#structureChanged;
    this.#structureChanged = false;
    if (structureChanged) {
      definitions.watchWarningsIfNeeded();
      objects.follow(definitions.xrds.values());
      for (const gone of this.#teardowns.findMissing()) resources.touch(gone);
      for (const changed of offerings.publish())
        resources.touchAll(({ summary }) => summary.offering === changed);
      const { state } = reachability.status;
      reachability.publish();
      if (reachability.status.state !== state) resources.touchAll();
    }

    // Until then, every resource would get the default owner for a moment.
    if (!owners.known) return;
    resources.publish();
    if (structureChanged) this.options.events.emit('structure', name);
    if (structureChanged || !offerings.allSynced)
      offerings.publishSynced(resources.heldBackOfferings());
  }
}
