/*
 * Kubernetes events are not in the index. They are read on request, as the
 * caller, for the objects that the caller may see.
 */
import {
  valueAt,
  type EndpointPart,
  type ResourceAddress,
  type ResourceEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import pLimit from 'p-limit';
import type { Access } from '../access/Access';
import type { ClusterAsCaller } from '../access/impersonation';
import type { PortalIndex } from '../index/PortalIndex';
import { hasStatus, type KubeError } from '../kube/KubeError';
import type { IndexedObject } from '../model/IndexedObject';
import { EVENTS } from '../model/kinds';
import { stringAt, type KubeObject } from '../model/kubeObject';
import type { LiveResource } from '../model/resource';
import { branchesOf, objectNameOf, objectsOf } from '../model/tree';
import { readPart } from './readPart';
import { readResource } from './readResource';
import { CONCURRENT_READS, visibleTree } from './visibleTree';

/** The server scans a namespace's events for every list, so past this many objects one whole list is cheaper. */
const MAX_SELECTED_LISTS = 16;
const MAX_EVENTS = 500;

function readEvent(
  { metadata, json }: KubeObject,
  about: IndexedObject,
): ResourceEvent {
  return {
    uid: metadata.uid,
    object: objectNameOf(about),
    type: json.type === 'Warning' ? 'Warning' : 'Normal',
    reason: stringAt(json, 'reason') ?? '',
    message: stringAt(json, 'message') ?? '',
    count: Number(valueAt(json, ['series', 'count']) ?? json.count) || 1,
    lastSeen:
      stringAt(json, 'series', 'lastObservedTime') ??
      stringAt(json, 'lastTimestamp') ??
      stringAt(json, 'eventTime') ??
      metadata.creationTimestamp,
  };
}

/** Events about cluster-scoped objects are kept in `default`. */
function homeOf({ namespace }: IndexedObject): string {
  return namespace ?? 'default';
}

/** The events of these objects, scrubbed and newest first, with the cluster's refusals to list some. */
export async function readEvents(
  cluster: Pick<ClusterAsCaller, 'callerApi' | 'objects'>,
  resource: Pick<LiveResource, 'tree' | 'scrub'>,
  objects: IndexedObject[],
): Promise<{ events: ResourceEvent[]; refusals: KubeError[] }> {
  const byUid = new Map(objects.map(object => [object.uid, object]));
  const lists = [...new Set(objects.map(homeOf))].flatMap(namespace => {
    const here = objects.filter(object => homeOf(object) === namespace);
    const selectors =
      here.length > MAX_SELECTED_LISTS
        ? [undefined]
        : here.map(({ uid }) => `involvedObject.uid=${uid}`);
    return selectors.map(fieldSelector => ({ namespace, fieldSelector }));
  });

  const limit = pLimit(CONCURRENT_READS);
  const found = new Map<IndexedObject, ResourceEvent[]>();
  const refusals: KubeError[] = [];
  const collect = (event: KubeObject) => {
    const about = byUid.get(
      stringAt(event.json, 'involvedObject', 'uid') ?? '',
    );
    if (about)
      found.set(about, [...(found.get(about) ?? []), readEvent(event, about)]);
  };
  await Promise.all(
    lists.map(options =>
      limit(() => cluster.callerApi.list(EVENTS, options, collect)).catch(
        error => {
          if (!hasStatus(error, 403)) throw error;
          refusals.push(error);
        },
      ),
    ),
  );

  const scrubbed = await Promise.all(
    [...found].map(async ([about, events]) => {
      // A warning may quote a password that only that object's spec has.
      const risky =
        about !== resource.tree.object &&
        events.some(({ type }) => type === 'Warning');
      const { scrub } =
        (risky && (await limit(() => readPart(cluster, resource, about)))) ||
        resource;
      return events.map(event => ({ ...event, message: scrub(event.message) }));
    }),
  );
  return {
    events: scrubbed
      .flat()
      .sort(
        (a, b) =>
          Date.parse(b.lastSeen) - Date.parse(a.lastSeen) ||
          a.uid.localeCompare(b.uid),
      ),
    refusals,
  };
}

export async function listEvents(
  index: PortalIndex,
  access: Access,
  address: ResourceAddress,
): Promise<EndpointPart<'listEvents', 'response'>> {
  const { cluster, resource } = await readResource(
    index,
    access,
    'read',
    address,
  );
  const tree = await visibleTree(cluster, resource.tree);
  const { events, refusals } = await readEvents(
    cluster,
    resource,
    objectsOf(tree),
  );
  if (refusals.length && !events.length) throw refusals[0];
  const unread = branchesOf(tree).filter(
    ({ gap }) => gap?.reason === 'unreadable',
  );
  return {
    items: events.slice(0, MAX_EVENTS),
    totalItems: events.length,
    warnings: [
      ...new Set(
        refusals.map(({ advice }) => `Some events cannot be read. ${advice}`),
      ),
      ...unread.map(
        ({ ref }) =>
          `The events of ${ref.kind} ${ref.name} are left out, since it cannot be read.`,
      ),
    ],
  };
}
