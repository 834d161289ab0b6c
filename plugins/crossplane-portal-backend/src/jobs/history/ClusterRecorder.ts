import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  parseResourceKey,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import { hasStatus } from '../../kube/KubeError';
import type { ChangeRecord } from '../../model/history/records';
import { findingsOf } from '../../model/history/sightings';
import { placementOf } from '../../model/placement';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import type {
  SeenResource,
  SeenSettings,
} from '../../store/activity/SeenSettings';
import { batchesOf } from '../../store/batches';
import { isNews, seenOf, storeFindings } from './recordSighting';
import type { QueuedSighting, Sightings } from './Sightings';

interface RecorderOptions {
  cluster: Cluster;
  events: PortalIndex['events'];
  sightings: Sightings;
  activity: ActivityStore;
  seen: SeenSettings;
  /** What was made or deleted before this is only taken as it is. */
  recordedSince: number;
  mergeWaitMs: number;
}

/** Records the changes that reach one cluster by other means than the portal. Every replica runs one. */
export class ClusterRecorder {
  /** Resource keys by UID, of those that may have been deleted while no watch was open. */
  readonly #missed = new Map<string, string>();

  /** The offerings whose stored resources have been compared with their first list. */
  readonly #compared = new Set<string>();

  constructor(private readonly options: RecorderOptions) {
    const { cluster, events, sightings } = options;
    events.on('resource', (previous, next) => {
      const { uid, cluster: name } = previous?.summary ?? {};
      // A watch that shows a deletion takes the mark away. A list only lacks the object.
      if (
        previous &&
        uid &&
        name === cluster.name &&
        uid !== next?.summary.uid &&
        sightings.marks.has(uid)
      )
        this.#missed.set(uid, previous.key);
    });
  }

  /** One round. What it cannot store stays queued. */
  async tick(): Promise<void> {
    const { cluster, sightings } = this.options;
    if (!cluster.owners.known) return;
    for (const keys of batchesOf([...sightings.queues.keys()])) {
      await this.#recordBatch(keys);
      await nextTurn();
    }
    if (cluster.reachability.status.state !== 'connected') return;
    await this.#compareFirstLists();
    await this.#confirmMissed();
  }

  /** Finds what was deleted while no replica ran. */
  async #compareFirstLists(): Promise<void> {
    const { cluster, seen } = this.options;
    const { synced } = cluster.offerings;
    if ([...synced].every(one => this.#compared.has(one))) return;
    const offerings = new Set(synced);
    for (const { uid, resource } of await seen.living(cluster.name)) {
      const [, offering] = resource.split('/');
      const isKnown =
        offerings.has(offering) || !cluster.offerings.get(offering);
      const object = cluster.resources.get(resource);
      const isLeaving = object?.summary.health === 'deleting';
      if (isKnown && (object?.summary.uid !== uid || isLeaving))
        this.#missed.set(uid, resource);
    }
    for (const offering of offerings) this.#compared.add(offering);
  }

  async #recordBatch(keys: string[]): Promise<void> {
    const { cluster, sightings, activity, seen, recordedSince } = this.options;
    const firsts = keys.flatMap(key => sightings.queues.get(key)?.[0]() ?? []);
    const stored = await seen.read(
      cluster.name,
      firsts.map(({ uid }) => uid),
    );
    // Kubernetes rounds its times down to a second.
    const isOld = ({ uid, since }: QueuedSighting) =>
      !stored.has(uid) && since + 999 < recordedSince;
    await seen.addAll(firsts.filter(isOld).map(one => seenOf(cluster, one)));
    const own = await activity.openAt(...firsts.map(({ address }) => address));

    const again = [];
    for (const sighting of firsts) {
      const key = resourceKey(sighting.address);
      const before = stored.get(sighting.uid);
      const isDone =
        isOld(sighting) ||
        !isNews(sighting, before) ||
        (await this.#record(
          sighting,
          before,
          own.filter(change => resourceKey(change) === key),
        ));
      if (!isDone) continue;
      const queue = sightings.queues.get(key) ?? [];
      queue.shift();
      if (queue.length) again.push(key);
      else sightings.queues.delete(key);
    }
    if (again.length) await this.#recordBatch(again);
  }

  /** False if it has to wait, or another replica has stored a sighting meanwhile. */
  async #record(
    sighting: QueuedSighting,
    before: SeenResource | undefined,
    own: ChangeRecord[],
  ): Promise<boolean> {
    const { cluster, seen, mergeWaitMs } = this.options;
    const timing = { now: Date.now(), mergeWaitMs };
    const findings = findingsOf(sighting, before, own, timing);
    if (findings === 'wait') return false;
    const after = seenOf(cluster, sighting, before);
    return seen.advance(before, after, activity =>
      storeFindings(activity, sighting, after, findings),
    );
  }

  async #confirmMissed(): Promise<void> {
    const { cluster, sightings, seen } = this.options;
    for (const [uid, key] of this.#missed) {
      const address = parseResourceKey(key);
      const before = (await seen.read(cluster.name, [uid])).get(uid);
      if (
        address &&
        before &&
        !before.deleted &&
        (await this.#isGone(before))
      ) {
        const at = Date.now();
        sightings.forget(uid);
        sightings.add(key, () => ({
          ...before,
          address,
          at,
          since: at,
          settings: undefined,
          blank: {},
          maskedChanges: [],
          managedFields: [],
          isListed: true,
        }));
      }
      this.#missed.delete(uid);
    }
  }

  /** Not being served, or being out of the portal's reach, is not being gone. */
  async #isGone({ resource, uid }: SeenResource): Promise<boolean> {
    const { definitions, portalApi, owners } = this.options.cluster;
    const address = parseResourceKey(resource);
    if (!address || !owners.covers(address.namespace)) return false;
    const xrd = definitions.xrd(address.offering);
    if (!xrd) return definitions.xrds.status.state === 'synced';
    const placement = placementOf(xrd, address.namespace);
    if (!placement) return false;
    try {
      const { type, namespace } = placement;
      const live = await portalApi.get(type, namespace, address.name);
      return live?.metadata.uid !== uid;
    } catch (error) {
      if (hasStatus(error, 403)) return false;
      throw error;
    }
  }
}
