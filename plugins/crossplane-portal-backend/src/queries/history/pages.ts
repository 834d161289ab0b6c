/*
 * Lists of the history: across resources, and of one.
 */
import {
  isAmong,
  resourceKey,
  resourceMatcher,
  type ActivityEntry,
  type ActivityFilter,
  type EndpointPart,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import {
  approvalsOpenTo,
  isNamespaceGone,
  maySeeScope,
} from '../../access/history';
import { targetIn } from '../../access/targets';
import type { PortalIndex } from '../../index/PortalIndex';
import { normalizeRef } from '../../model/entityRefs';
import { isOpen, type ActivityRecord } from '../../model/history/records';
import type { Scope } from '../../store/activity/rows';
import type { Selection } from '../../store/activity/selectPage';
import {
  cannotSayWhoReads,
  ownersUnknown,
  readableEntries,
  readersUnknown,
  requireOwnersKnown,
} from './readable';
import { shownEntry, type HistorySources } from './shown';

export interface Page<Item = ActivityEntry> {
  items: Item[];
  totalItems?: number;
  nextCursor?: string;
  warnings?: string[];
}

interface Paging {
  limit?: number;
  cursor?: string;
}

const listOf = <Value>(given: Value | Value[] | undefined) =>
  given === undefined ? undefined : ([given].flat() as Value[]);

async function readPage(
  { index, activity }: HistorySources,
  access: Access,
  selection: Selection,
  { limit = 50, cursor }: Paging,
  keep: (record: ActivityRecord) => boolean = () => true,
): Promise<Page> {
  const found: ActivityRecord[] = [];
  for (let before = cursor?.toLowerCase(); found.length <= limit;) {
    const records = await activity.page({ ...selection, before }, limit + 1);
    found.push(...(await readableEntries(index, access, records.filter(keep))));
    if (records.length <= limit) break;
    before = records[limit].id;
  }
  const hasMore = found.length > limit;
  return {
    items: found.slice(0, limit).map(one => shownEntry(index, access, one)),
    totalItems: cursor || hasMore ? undefined : found.length,
    nextCursor: hasMore ? found[limit - 1].id : undefined,
  };
}

function isWanted(access: Access, filter: ActivityFilter, scope: Scope) {
  const owners = listOf(filter.owner)?.map(ref => normalizeRef(ref, 'group'));
  return (
    isAmong(filter.cluster, scope.cluster) &&
    isAmong(filter.offering, scope.offering) &&
    isAmong(filter.namespace, scope.namespace) &&
    (!owners || scope.owners.some(owner => owners.includes(owner))) &&
    (!filter.mine || access.isIn(scope.owners)) &&
    (!filter.awaitingMe || access.isIn(scope.approvers))
  );
}

/** For the filters that ask how a resource is now. */
function liveSelection(index: PortalIndex, filter: ActivityFilter): Selection {
  const { health, component, dependsOn, readOnly, name } = filter;
  const asked = { health, component, dependsOn, readOnly };
  if (Object.values(asked).every(value => value === undefined)) return {};
  const selects = resourceMatcher(
    { ...asked, name },
    { isMine: () => false, clusterTitle: title => title },
  );
  const resources = index.resources().filter(({ summary }) => selects(summary));
  return {
    resources: resources.map(({ key }) => key),
    uids: resources.map(({ summary }) => summary.uid),
  };
}

export async function listActivity(
  sources: HistorySources,
  access: Access,
  { limit, cursor, ...filter }: ActivityFilter & Paging,
): Promise<Page> {
  const { index, activity } = sources;
  const all = await activity.scopes();
  const environmentOf = ({ cluster, namespace }: Scope) =>
    index.findCluster(cluster)?.owners.environmentOf(namespace) ?? '';
  const wanted = [...all].filter(
    ([, one]) =>
      isWanted(access, filter, one) &&
      isAmong(filter.environment, environmentOf(one)),
  );
  const visible = wanted.filter(([, one]) => maySeeScope(index, access, one));
  const isUnknown = ({ cluster, approvers }: Scope) =>
    cannotSayWhoReads(index.findCluster(cluster)) && !access.isIn(approvers);
  const scopes = visible.filter(([, one]) => !isUnknown(one));
  const leftOut = index.clusters.filter(({ name }) =>
    visible.some(([, one]) => one.cluster === name && isUnknown(one)),
  );
  const names = listOf(filter.name);
  const states = listOf(filter.state);
  const page = await readPage(
    sources,
    access,
    {
      scopes: scopes.map(([id]) => id),
      resources: names?.flatMap(name =>
        scopes.map(([, scope]) => resourceKey({ ...scope, name })),
      ),
      ...liveSelection(index, filter),
      types: listOf(filter.type),
      states: states ?? (filter.awaitingMe ? ['awaiting-approval'] : undefined),
      actor: filter.requestedByMe ? access.caller.ref : undefined,
      words: filter.q?.split(/\s+/).filter(Boolean),
    },
    { limit, cursor },
    record =>
      !filter.awaitingMe ||
      (record.type === 'change' && approvalsOpenTo(access, record).length > 0),
  );
  const warnings = index.clusters
    .filter(
      ({ name, owners }) => !owners.known && isAmong(filter.cluster, name),
    )
    .filter(({ name }) => !access.can('platform', { cluster: name }))
    .map(cluster => ownersUnknown(cluster).message)
    .concat(leftOut.map(readersUnknown));
  return warnings.length ? { ...page, warnings } : page;
}

/** The resource that has the name, or else the last that had it or was asked for under it. */
async function incarnationAt(
  { index, activity }: HistorySources,
  address: ResourceAddress,
  visible: Selection,
): Promise<Selection> {
  const live = index.findCluster(address.cluster)?.trees.at(address)?.object;
  const newest = await activity.page({ ...visible, types: ['change'] }, 50);
  const [latest] = newest;
  const made = newest.find(({ uid }) => uid);
  // The index may not have heard of a create yet, nor of the delete before it.
  const isAhead =
    made?.type === 'change' &&
    made.action === 'create' &&
    Date.parse(made.updatedAt) >= Date.parse(live?.createdAt ?? '');
  // A create that has come to nothing does not hide the resource before it.
  const last = latest?.type === 'change' && isOpen(latest) ? latest : made;
  const uid = (isAhead ? made : (live ?? last))?.uid;
  if (uid) return { uids: [uid] };
  return latest ? { uids: null, after: made?.id } : {};
}

export async function listActivityOf(
  sources: HistorySources,
  access: Access,
  address: ResourceAddress,
  { uid, state, type, ...paging }: EndpointPart<'getResourceActivity', 'query'>,
): Promise<Page> {
  const { index, activity } = sources;
  const { offering, namespace } = address;
  const cluster = index.cluster(address.cluster);
  const scopes = [...(await activity.scopes())]
    .filter(([, scope]) => isWanted(access, address, scope))
    // An approver sees the changes that are theirs to decide, and not the resource's history.
    .filter(([, one]) => maySeeScope(index, access, { ...one, approvers: [] }))
    .map(([id]) => id);
  const target = targetIn(cluster, offering, namespace);
  if (
    !access.can('read', target) &&
    !(scopes.length && isNamespaceGone(cluster, namespace))
  ) {
    requireOwnersKnown(cluster);
    access.require('read', target);
  }
  const visible = { scopes, resources: [resourceKey(address)] };
  const which = uid
    ? { uids: [uid] }
    : await incarnationAt(sources, address, visible);
  return readPage(
    sources,
    access,
    { ...visible, ...which, types: listOf(type), states: listOf(state) },
    paging,
  );
}

/** For the routes that ask for changes alone. */
export async function changesIn(asked: Promise<Page>) {
  const { items, ...page } = await asked;
  return { items: items.filter(item => item.type === 'change'), ...page };
}
