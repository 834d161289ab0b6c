import type { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { NO_NAMESPACE } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Xrd } from '../model/xrd';
import type { Cluster } from './Cluster';
import type { IndexEvents, Offering } from './events';

/** One cluster's offerings, one for each XRD, and whether the index has all the resources of each. */
export class Offerings {
  readonly #byName = new Map<string, Offering>();
  readonly #synced = new Set<string>();

  constructor(
    private readonly cluster: Pick<
      Cluster,
      'name' | 'config' | 'definitions' | 'owners' | 'objects'
    >,
    private readonly events: EventEmitter<IndexEvents>,
  ) {}

  get(name: string): Offering | undefined {
    return this.#byName.get(name);
  }

  values(): Offering[] {
    return [...this.#byName.values()];
  }

  /** The offerings whose resources are all in the index. Only in those does a missing resource not exist. */
  get synced(): ReadonlySet<string> {
    return this.#synced;
  }

  get allSynced(): boolean {
    return this.#synced.size >= this.#byName.size;
  }

  /** Follows the XRDs. Returns the offerings that were known before and have changed. */
  publish(): string[] {
    const { name: cluster, definitions } = this.cluster;
    const announce = (offering: string, next?: Offering) =>
      this.events.emit('offering', { cluster, offering }, next);
    for (const name of this.#byName.keys()) {
      if (definitions.xrd(name)) continue;
      this.#byName.delete(name);
      this.#synced.delete(name);
      announce(name);
    }

    const changed: string[] = [];
    for (const xrd of definitions.xrds.values()) {
      const { name } = xrd.summary;
      const next = {
        cluster,
        ...xrd.summary,
        problem: definitions.problemOf(xrd) ?? this.#accessProblemOf(xrd),
      };
      const previous = this.#byName.get(name);
      if (isDeepStrictEqual(previous, next)) continue;
      this.#byName.set(name, next);
      if (previous) changed.push(name);
      announce(name, next);
    }
    return changed;
  }

  /** `heldBack` names the offerings with a resource that is not published yet. */
  publishSynced(heldBack: Set<string>): void {
    const { name: cluster, definitions, objects, owners } = this.cluster;
    for (const xrd of definitions.xrds.values()) {
      const { name } = xrd.summary;
      const listed = objects
        .typesOf(xrd)
        .filter(type => type.namespaced || owners.covers(NO_NAMESPACE))
        .every(
          type => objects.defined(type)?.collection.status.state === 'synced',
        );
      if (!listed || heldBack.has(name)) {
        this.#synced.delete(name);
      } else if (!this.#synced.has(name)) {
        this.#synced.add(name);
        this.events.emit('synced', { cluster, offering: name });
      }
    }
  }

  #accessProblemOf({ claim, composite, summary }: Xrd): string | undefined {
    const { config, objects, owners } = this.cluster;
    if (!summary.namespaced && !owners.covers(NO_NAMESPACE))
      return 'It is cluster-scoped, and the portal serves only some namespaces of this cluster.';
    const collection = objects.defined(claim ?? composite)?.collection;
    const statuses = config.namespaces?.map(namespace =>
      collection?.statusIn(namespace),
    ) ?? [collection?.status];
    return statuses.every(status => status?.state === 'forbidden')
      ? statuses[0]?.problem
      : undefined;
  }
}
