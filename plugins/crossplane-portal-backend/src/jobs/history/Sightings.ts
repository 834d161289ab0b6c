import type { KeyObject } from 'node:crypto';
import {
  NO_NAMESPACE,
  resourceKey,
  valueAt,
  type JsonObject,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ObjectEvent } from '../../index/events';
import { editsBetween } from '../../model/edits';
import { SETTING_ANNOTATIONS, settingsOf } from '../../model/history/settings';
import type { Sighting } from '../../model/history/sightings';
import { arrayAt, controllerUidOf, objectAt } from '../../model/kubeObject';
import { maskedVersionsOf } from '../../model/maskedVersions';
import { placementOf } from '../../model/placement';
import { redactSpec } from '../../model/redaction';
import { shortDigestOf } from '../../store/activity/rows';

/** A sighting, with what a record of it needs. */
export interface QueuedSighting extends Sighting {
  address: ResourceAddress;
  kind: string;
  offeringTitle?: string;
  mark: string;
  /** When the object was made, or its deletion began. */
  since: number;
  isListed: boolean;
  /** Crossplane makes and deletes a nested resource, which is no change of anyone's. */
  isNested: boolean;
}

/** While the database is away, the newest of a resource's sightings stands for those before it. */
const MAX_QUEUED = 20;

/**
 * Picks from one cluster's watches the events that may have changed a resource's settings, and
 * queues them by resource. Most events are of the status, and cost one lookup here.
 */
export class Sightings {
  readonly queues = new Map<string, (() => QueuedSighting)[]>();
  /** The versions of masked values are kept nowhere else, since they could be guessed at from a copy of the database. */
  readonly #maskedVersions = new Map<string, JsonObject>();

  constructor(
    /** By UID, of the resources that are taken to exist. */
    readonly marks: Map<string, string>,
    private readonly maskKey: KeyObject,
  ) {}

  see(event: ObjectEvent): void {
    const { xrd, object, how } = event;
    const { uid, generation, annotations, deletionTimestamp } = object.metadata;
    // A claimed XR only mirrors its claim.
    if (xrd.claim && valueAt(object.json, ['spec', 'claimRef'])) return;
    const isGoing = how === 'deleted' || !!deletionTimestamp;
    const notes = SETTING_ANNOTATIONS.map(key => annotations?.[key]);
    const mark = shortDigestOf(JSON.stringify(isGoing || [generation, notes]));
    const isNew = this.marks.get(uid) !== mark;
    if (isNew || how === 'listed') this.#queue(event, mark, isNew);
    if (how === 'deleted') this.forget(uid);
    else if (isNew) this.marks.set(uid, mark);
  }

  forget(uid: string): void {
    this.marks.delete(uid);
    this.#maskedVersions.delete(uid);
  }

  #queue(event: ObjectEvent, mark: string, isNew: boolean): void {
    const { cluster, xrd, object, how } = event;
    const {
      uid,
      name,
      namespace = NO_NAMESPACE,
      ...metadata
    } = object.metadata;
    const placement = placementOf(xrd, namespace);
    if (!placement) return;
    const spec = objectAt(object.json, 'spec');
    const before = this.#maskedVersions.get(uid);
    const versions = maskedVersionsOf(this.maskKey, uid, {
      live: spec,
      shown: redactSpec(spec, placement.schema),
    });
    if (Object.keys(versions).length) this.#maskedVersions.set(uid, versions);
    else this.#maskedVersions.delete(uid);
    if (!isNew) return;

    const at = Date.now();
    const isGoing = how === 'deleted' || !!metadata.deletionTimestamp;
    const managedFields = arrayAt(object.json, 'metadata', 'managedFields');
    const kept = {
      spec,
      metadata: { annotations: metadata.annotations ?? {} },
    };
    const since = isGoing
      ? metadata.deletionTimestamp
      : metadata.creationTimestamp;
    // Worked out later, so that a first list of many thousands is not held up.
    const sighting = (): QueuedSighting => ({
      uid,
      at,
      mark,
      managedFields,
      address: { cluster, offering: xrd.summary.name, namespace, name },
      kind: placement.type.kind,
      offeringTitle: xrd.summary.title,
      version: metadata.resourceVersion,
      since: since ? Date.parse(since) : at,
      isListed: how === 'listed',
      isNested: !!controllerUidOf({ ...metadata, uid, name }),
      settings: isGoing ? undefined : settingsOf(placement, kept),
      blank: settingsOf(placement, {}),
      maskedChanges: editsBetween(before ?? versions, versions, ['spec']).map(
        ({ path }) => path,
      ),
    });
    this.add(
      resourceKey({ cluster, offering: xrd.summary.name, namespace, name }),
      sighting,
    );
  }

  add(key: string, sighting: () => QueuedSighting): void {
    const queue = this.queues.get(key) ?? [];
    if (queue.length >= MAX_QUEUED) queue.pop();
    queue.push(sighting);
    this.queues.set(key, queue);
  }
}
