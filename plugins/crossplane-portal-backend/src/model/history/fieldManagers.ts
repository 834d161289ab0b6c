/*
 * Who wrote a field, as far as the API server's `managedFields` tell. They name
 * a program, such as `kubectl-edit`, and never a person.
 */
import {
  valueAt,
  type ChangedField,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { stringAt } from '../kubeObject';

export const PORTAL_MANAGER = 'crossplane-portal';

export const isCrossplane = (manager: string) =>
  manager === 'crossplane' ||
  manager.startsWith('apiextensions.crossplane.io/');

const managerOf = (entry: JsonValue) => stringAt(entry, 'manager') ?? '';
const timeOf = (entry: JsonValue) => stringAt(entry, 'time') ?? '';

/** Newest first. */
const writersIn = (managedFields: JsonValue[]) =>
  managedFields
    .filter(entry => stringAt(entry, 'subresource') !== 'status')
    .sort((a, b) => timeOf(b).localeCompare(timeOf(a)));

/** When each manager last changed the object. */
export function writeTimesIn(managedFields: JsonValue[]): string[] {
  return writersIn(managedFields).map(
    entry => `${timeOf(entry)} ${managerOf(entry)}`,
  );
}

function owns(entry: JsonValue, path: string[]): boolean {
  let fields = valueAt(entry, ['fieldsV1']);
  for (const [depth, step] of path.entries()) {
    // An atomic map is owned as a whole.
    if (depth > 0 && fields && !Object.keys(fields).length) return true;
    fields = valueAt(fields, [`f:${step}`]);
  }
  return fields !== undefined;
}

/** Whether Crossplane has written since `earlierTimes`, or nobody else had before. */
export function isCrossplaneAtWork(
  managedFields: JsonValue[],
  earlierTimes: string[],
): boolean {
  const isIts = (write: string) =>
    isCrossplane(write.slice(write.indexOf(' ') + 1));
  return (
    earlierTimes.every(isIts) ||
    writeTimesIn(managedFields).some(
      write => isIts(write) && !earlierTimes.includes(write),
    )
  );
}

/**
 * The changed fields by manager, without Crossplane's own and the schema's defaults. A removed field
 * has no owner, so it goes to the one manager who has written since `earlierTimes`, or else to undefined.
 */
export function byManager(
  diff: ChangedField[],
  managedFields: JsonValue[],
  earlierTimes: string[],
): Map<string | undefined, ChangedField[]> {
  const writers = writersIn(managedFields);
  const ownerOf = ({ path, after }: ChangedField) => {
    const owner =
      after === undefined ? undefined : writers.find(one => owns(one, path));
    return owner === undefined ? undefined : managerOf(owner);
  };
  const active = new Set(
    [
      ...diff.flatMap(field => ownerOf(field) ?? []),
      ...writers
        .filter(one => !earlierTimes.includes(writeTimesIn([one])[0]))
        .map(managerOf),
    ].filter(manager => !isCrossplane(manager)),
  );
  const groups = new Map<string | undefined, ChangedField[]>();
  for (const field of diff) {
    const owner = ownerOf(field);
    const isDefault = !owner && writers.length && field.before === undefined;
    if (isDefault || (owner && isCrossplane(owner))) continue;
    const manager = owner ?? (active.size === 1 ? [...active][0] : undefined);
    groups.set(manager, [...(groups.get(manager) ?? []), field]);
  }
  return groups;
}
