/*
 * Decides what one sighting of a resource adds to its history: which of the
 * portal's own changes have arrived with it, and what was changed by other means.
 */
import {
  valueAt,
  type ChangeAction,
  type ChangedField,
  type FieldPath,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { PAUSED } from '../health/verdict';
import { stringAt } from '../kubeObject';
import { byManager, isCrossplaneAtWork, PORTAL_MANAGER } from './fieldManagers';
import type { ChangeRecord } from './records';
import { diffOf, holds, touches, withChanges } from './settings';

/** What is stored of a resource, to compare the next sighting with. */
export interface Seen {
  settings: JsonObject;
  writeTimes: string[];
  kind: string;
  isNested: boolean;
  owners: string[];
  version: string;
  at: number;
}

export interface Sighting {
  uid: string;
  version: string;
  at: number;
  /** Undefined once its deletion has begun. */
  settings?: JsonObject;
  /** Those of a resource that does not exist. */
  blank: JsonObject;
  maskedChanges: FieldPath[];
  managedFields: JsonValue[];
}

export interface Findings {
  /** The portal's changes that it shows. Where a reviewer could have altered one, `diff` is what really came. */
  arrived: { id: string; diff?: ChangedField[] }[];
  byOthers: { action: ChangeAction; manager?: string; diff: ChangedField[] }[];
}

/** The portal hears of an arrival from the cluster and from the watch, in either order. */
const ARRIVAL_MS = 60_000;

/** Resource versions of one kind rise, and are too large for a number. */
export const isLater = (version: string, than: string) =>
  version.length === than.length
    ? version > than
    : version.length > than.length;

function actionOf(diff: ChangedField[]): ChangeAction {
  if (diff.length === 1 && diff[0].path[2] === PAUSED)
    return diff[0].after === 'true' ? 'pause' : 'resume';
  return diff.every(({ path }) =>
    path.some(step => /^composition(RevisionRef|UpdatePolicy)$/.test(step)),
  )
    ? 'revision'
    : 'edit';
}

/**
 * `own` are the portal's open changes at that address, oldest first. It answers `wait` while one of
 * them may be the cause and has no outcome yet. `mergeWaitMs` is how long a merge can go unnoticed.
 */
export function findingsOf(
  sighting: Sighting,
  seen: Seen | undefined,
  own: ChangeRecord[],
  { now, mergeWaitMs }: { now: number; mergeWaitMs: number },
): Findings | 'wait' {
  const { uid, settings, blank, maskedChanges } = sighting;
  const candidates = own.filter(
    change => change.unseen && (change.uid ?? uid) === uid,
  );
  if (candidates.some(({ state }) => state === 'applying')) return 'wait';

  const written = candidates.filter(
    ({ version }) => settings && version && !isLater(version, sighting.version),
  );
  const expected = written
    .filter(({ version = '' }) => isLater(version, seen?.version ?? ''))
    .sort((a, b) => (isLater(a.version ?? '', b.version ?? '') ? 1 : -1))
    .reduce(
      (sofar, { diff }) => withChanges(sofar, diff),
      seen?.settings ?? blank,
    );
  const whole = settings ? diffOf(expected, settings, maskedChanges) : [];
  const groupsOf = (fields: ChangedField[]) =>
    byManager(fields, sighting.managedFields, seen?.writeTimes ?? []);
  const isCause = ({ action, diff, baseVersion = '' }: ChangeRecord) => {
    if (!settings) return action === 'delete';
    if (action === 'create') return !seen;
    const fields = whole.filter(({ path }) => touches(diff, path));
    // A reviewer may have altered a value, but then it is an agent that brings it.
    const isByHand =
      [...groupsOf(fields).keys()].some(one => one?.startsWith('kubectl')) &&
      !diff.every(
        ({ path, after, unknown }) =>
          unknown || holds(valueAt(settings, path), after),
      );
    return (
      fields.length > 0 && !isByHand && isLater(sighting.version, baseVersion)
    );
  };
  const isRecent = ({ updatedAt }: ChangeRecord) =>
    Date.parse(updatedAt) > sighting.at - ARRIVAL_MS;
  const causes = candidates.filter(
    change =>
      !change.version &&
      isCause(change) &&
      (change.state === 'proposed' || !settings || isRecent(change)),
  );
  const isUnmerged = ({ pullRequest }: ChangeRecord) =>
    pullRequest?.state === 'open';
  if (causes.some(isUnmerged) && now < sighting.at + mergeWaitMs) return 'wait';
  const delivered = causes.filter(change => !isUnmerged(change));

  const isCreated = [...written, ...delivered].some(
    ({ action }) => action === 'create',
  );
  // No later sighting can be of these.
  const isPast = (change: ChangeRecord) =>
    change.state === 'applied' &&
    change.uid === uid &&
    !delivered.includes(change) &&
    (!settings || (!change.version && !isRecent(change)));
  const arrived = [
    ...candidates
      .filter(change => written.includes(change) || isPast(change))
      .map(({ id }) => ({ id })),
    ...delivered.map(({ id, action, diff }) => ({
      id,
      diff:
        action === 'delete' || action === 'create'
          ? undefined
          : whole.filter(({ path }) => touches(diff, path)),
    })),
  ];
  if (!settings)
    return {
      arrived,
      byOthers: delivered.length ? [] : [{ action: 'delete', diff: [] }],
    };
  if (
    written.some(({ version }) => version === sighting.version && !seen) ||
    delivered.some(({ action }) => action === 'create')
  )
    return { arrived, byOthers: [] };

  const rest = whole.filter(
    ({ path }) => !delivered.some(({ diff }) => touches(diff, path)),
  );
  const groups = groupsOf(rest);
  if (!seen && !isCreated) {
    const manager =
      [...groups.keys()][0] ?? stringAt(sighting.managedFields[0], 'manager');
    const diff = rest.filter(field =>
      [...groups.values()].some(fields => fields.includes(field)),
    );
    return { arrived, byOthers: [{ action: 'create', manager, diff }] };
  }
  if (written.length) groups.delete(PORTAL_MANAGER);
  // A field that a Composition no longer sets is left with no manager.
  if (
    seen?.isNested &&
    isCrossplaneAtWork(sighting.managedFields, seen.writeTimes)
  )
    groups.delete(undefined);
  return {
    arrived,
    byOthers: [...groups].map(([manager, diff]) => ({
      action: actionOf(diff),
      manager,
      diff,
    })),
  };
}
