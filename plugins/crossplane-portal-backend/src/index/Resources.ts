import type { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import {
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { IndexedObject } from '../model/IndexedObject';
import { kindKey } from '../model/kinds';
import type { Resource } from '../model/resource';
import { branchesOf } from '../model/tree';
import type { Cluster } from './Cluster';
import type { IndexEvents } from './events';
import { summarize } from './summarize';
import type { Teardowns } from './Teardowns';

/** Turns one cluster's watched objects into resources, redoing only those that a change can affect. */
export class Resources {
  readonly #byKey = new Map<string, Resource>();
  readonly #dirty = new Map<string, ResourceAddress>();
  /** Resources whose children are still being listed; a health without those would be a guess. */
  readonly #heldBack = new Map<string, ResourceAddress>();
  /** For each kind, the resources whose trees refer to it. */
  readonly #users = new Map<string, Map<string, ResourceAddress>>();

  constructor(
    private readonly cluster: Pick<
      Cluster,
      'config' | 'definitions' | 'owners' | 'objects' | 'trees' | 'judgements'
    >,
    private readonly events: EventEmitter<IndexEvents>,
    private readonly teardowns: Pick<Teardowns, 'review'>,
  ) {}

  /** Takes a `resourceKey`. */
  get(key: string): Resource | undefined {
    return this.#byKey.get(key);
  }

  values(): Resource[] {
    return [...this.#byKey.values()];
  }

  /** Those that someone must act on. A nested one is left out where the one above it has trouble, which then counts once. */
  troubled(): Resource[] {
    return this.values().filter(
      ({ trouble, summary: { parent } }) =>
        trouble && !(parent && this.#byKey.get(resourceKey(parent))?.trouble),
    );
  }

  /** Whether the cluster has it, but it cannot be summarized yet. */
  isHeldBack(key: string): boolean {
    return this.#heldBack.has(key);
  }

  /** The offerings that have a resource which is held back. */
  heldBackOfferings(): Set<string> {
    const offerings = new Set<string>();
    for (const { offering } of this.#heldBack.values()) offerings.add(offering);
    return offerings;
  }

  /** The kinds in the trees of each offering's resources. */
  kindsByOffering(): Map<string, Set<string>> {
    const kinds = new Map<string, Set<string>>();
    for (const [kind, users] of this.#users) {
      for (const { offering } of users.values())
        kinds.set(
          offering,
          (kinds.get(offering) ?? new Set<string>()).add(kind),
        );
    }
    return kinds;
  }

  /** Marks the object's resource and those above it, for the next `publish`. */
  touch(object: IndexedObject): void {
    const { trees } = this.cluster;
    const seen = new Set<string>();
    for (
      let at: IndexedObject | undefined = object;
      at && !seen.has(at.uid);
      at = trees.above(at)
    ) {
      seen.add(at.uid);
      const address = trees.addressOf(at);
      if (address) this.#dirty.set(resourceKey(address), address);
    }
  }

  touchAddress(address: ResourceAddress): void {
    this.#dirty.set(resourceKey(address), address);
  }

  touchKind(kind: string): void {
    for (const [key, address] of this.#users.get(kind) ?? [])
      this.#dirty.set(key, address);
  }

  touchAll(matches: (resource: Resource) => boolean = () => true): void {
    for (const resource of this.#byKey.values())
      if (matches(resource)) this.#dirty.set(resource.key, resource.summary);
  }

  publish(): void {
    const dirty = [...this.#dirty];
    this.#dirty.clear();
    for (const [key, { cluster, offering, namespace, name }] of dirty)
      this.#update(key, { cluster, offering, namespace, name });
    this.cluster.objects.release(kind => this.#users.has(kind));
  }

  #update(key: string, address: ResourceAddress): void {
    const { trees, judgements } = this.cluster;
    // These include any that a new resource of the same name hides.
    const leaving = this.teardowns.review(address).flatMap(branchesOf);
    const tree = trees.at(address);
    const branches = tree ? branchesOf(tree) : [];
    this.#track(
      key,
      address,
      new Set([...branches, ...leaving].map(({ ref }) => kindKey(ref))),
    );

    const previous = this.#byKey.get(key);
    if (!previous && branches.some(({ gap }) => gap?.reason === 'loading')) {
      this.#heldBack.set(key, address);
      return;
    }
    this.#heldBack.delete(key);

    const next =
      tree &&
      summarize(this.cluster, address, tree, judgements.observe(address, tree));
    if (previous && previous.summary.uid !== next?.summary.uid)
      judgements.forget(previous.summary.uid);
    if (!isDeepStrictEqual(previous, next)) {
      if (next) this.#byKey.set(key, next);
      else this.#byKey.delete(key);
      this.events.emit('resource', previous, next);
    }
    this.events.emit('tree', key, tree);

    // A nested XR that was listed before its parent does not know of it yet.
    for (const { object } of branches.slice(1)) {
      const nested =
        object?.role === 'composite' && !object.claim
          ? trees.addressOf(object)
          : undefined;
      const known = nested && this.#byKey.get(resourceKey(nested));
      if (nested && known && !known.summary.parent)
        this.#update(known.key, nested);
    }
  }

  #track(key: string, address: ResourceAddress, kinds: Set<string>): void {
    for (const [kind, users] of this.#users) {
      if (!kinds.has(kind) && users.delete(key) && !users.size)
        this.#users.delete(kind);
    }
    for (const kind of kinds)
      this.#users.set(
        kind,
        (this.#users.get(kind) ?? new Map()).set(key, address),
      );
  }
}
