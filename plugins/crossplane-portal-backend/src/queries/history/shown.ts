/*
 * An entry of the history as one caller gets it.
 */
import { NotFoundError } from '@backstage/errors';
import {
  activityEntry,
  change,
  refusal,
  resourceKey,
  type ActivityEntry,
  type Change,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import {
  approvalsOpenTo,
  canThenAndNow,
  isRequester,
  maySeeChange,
  mayWithdrawChange,
} from '../../access/history';
import type { PortalIndex } from '../../index/PortalIndex';
import { coded } from '../../model/errors';
import {
  isWaiting,
  type ActivityRecord,
  type ChangeRecord,
} from '../../model/history/records';
import { undoOf } from '../../model/history/undo';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import { scopeOf } from '../../store/activity/rows';
import { readableEntries, requireOwnersKnown } from './readable';

export interface HistorySources {
  index: PortalIndex;
  activity: ActivityStore;
}

/** A preview was cut down to what the cluster showed its requester, which need not be what it shows a colleague. */
function previewFor(index: PortalIndex, access: Access, record: ChangeRecord) {
  const { preview } = record;
  if (
    !preview?.parts.length ||
    !index.findCluster(record.cluster)?.config.impersonation ||
    isRequester(access, record) ||
    access.isIn(scopeOf(record).approvers)
  )
    return preview;
  return {
    state: 'partial',
    reason: 'Only its requester and its approvers see the parts in full.',
    destructive: preview.destructive,
    parts: preview.parts
      .filter(({ parent }) => !parent)
      .map(part => ({ ...part, fields: [], refusal: undefined })),
  };
}

function mayRevert(index: PortalIndex, access: Access, record: ChangeRecord) {
  const cluster = index.findCluster(record.cluster);
  const live = cluster?.trees.at(record)?.object;
  return (
    undoOf(record).type !== 'impossible' &&
    live?.uid === record.uid &&
    !live?.deletion &&
    !cluster?.resources.get(resourceKey(record))?.summary.readOnly &&
    canThenAndNow(index, access, 'update', record)
  );
}

const environmentOf = (index: PortalIndex, record: ActivityRecord) =>
  index.findCluster(record.cluster)?.owners.environmentOf(record.namespace);

export function shownChange(
  index: PortalIndex,
  access: Access,
  record: ChangeRecord,
): Change {
  const secretFields = record.pending?.secretFields;
  // Parsing drops the bookkeeping.
  return change.parse({
    ...record,
    environment: environmentOf(index, record),
    preview: previewFor(index, access, record),
    secretFields:
      isWaiting(record) && secretFields?.length ? secretFields : undefined,
    allowed: {
      approve: approvalsOpenTo(access, record).length > 0,
      withdraw:
        (isWaiting(record) || record.pullRequest?.state === 'open') &&
        mayWithdrawChange(index, access, record),
      enterSecrets:
        record.state === 'awaiting-secrets' && isRequester(access, record),
      revert: mayRevert(index, access, record),
    },
  });
}

export function shownEntry(
  index: PortalIndex,
  access: Access,
  record: ActivityRecord,
): ActivityEntry {
  return record.type === 'change'
    ? shownChange(index, access, record)
    : activityEntry.parse({
        ...record,
        environment: environmentOf(index, record),
      });
}

/** One that the caller may not see is not found, since its very existence is part of the history. */
export async function findChange(
  { index, activity }: HistorySources,
  access: Access,
  id: string,
): Promise<ChangeRecord> {
  const record = await activity.getChange(id.toLowerCase());
  if (record && !maySeeChange(index, access, record))
    requireOwnersKnown(index.findCluster(record.cluster));
  else if (record && (await readableEntries(index, access, [record])).length)
    return record;
  throw coded(NotFoundError, refusal('no-such-change', { id }));
}
