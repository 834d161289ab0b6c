/*
 * A resource's settings are what a person can change of it: the spec without
 * Crossplane's own entries, and a few annotations. History compares only these,
 * and holds them only masked.
 */
import {
  annotations,
  isJsonObject,
  REDACTED,
  sameValue,
  valueAt,
  type ChangedField,
  type FieldPath,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits, editsBetween, overlap } from '../edits';
import { PAUSED } from '../health/verdict';
import { objectAt } from '../kubeObject';
import { machineryPath, settablePart } from '../machinery';
import type { Placement } from '../placement';
import {
  redactedPathsIn,
  redactSpec,
  scrubAll,
  scrubberOf,
  secretValuesIn,
  type Scrubber,
} from '../redaction';

export const SETTING_ANNOTATIONS = [
  annotations.components,
  annotations.system,
  annotations.expiresAt,
  annotations.onExpiry,
  PAUSED,
];

type Layout = Pick<Placement, 'shape' | 'schema'>;

export const annotationPath = (key: string) => ['metadata', 'annotations', key];

export const machineryFieldPath = ({ shape }: Layout, key: string) => [
  'spec',
  ...machineryPath(shape),
  key,
];

/** A password is also masked where it was copied into a field with an innocent name. */
export function maskedSpec(
  { schema }: Layout,
  spec: JsonObject,
  scrub: Scrubber = scrubberOf(secretValuesIn(spec, schema)),
): JsonObject {
  return scrubAll(redactSpec(spec, schema), text =>
    scrub(text) === text ? text : REDACTED,
  );
}

/** Takes an object or a manifest, or `{}` for a resource that does not exist. */
export function settingsOf(
  layout: Layout,
  object: JsonObject,
  scrub?: Scrubber,
): JsonObject {
  const spec = maskedSpec(
    layout,
    settablePart(layout, objectAt(object, 'spec')),
    scrub,
  );
  const policy = machineryFieldPath(layout, 'compositionUpdatePolicy');
  const revision = machineryFieldPath(layout, 'compositionRevisionRef');
  const isPinned = valueAt(object, policy) === 'Manual';
  // An edit makes the objects on its way, so the fields in those are always compared one by one.
  return applyEdits({ spec }, [
    { path: revision, value: isPinned ? valueAt(object, revision) : undefined },
    ...SETTING_ANNOTATIONS.map(annotationPath).map(path => ({
      path,
      value: valueAt(object, path),
    })),
  ]);
}

/** The field that holds a value. A list is one field. */
export function fieldHolding(path: FieldPath): string[] {
  const item = path.findIndex(step => typeof step === 'number');
  return path.slice(0, item < 0 ? undefined : item).map(String);
}

/** What differs between two sets of settings. A masked value reads the same on both sides, so those that changed must be named. */
export function diffOf(
  before: JsonObject,
  after: JsonObject,
  maskedChanges: FieldPath[] = [],
): ChangedField[] {
  const paths = editsBetween(before, after).map(({ path }) => path);
  for (const path of maskedChanges.map(fieldHolding))
    if (!paths.some(known => overlap(known, path))) paths.push(path);
  return paths.map(path => ({
    path,
    before: valueAt(before, path),
    after: valueAt(after, path),
  }));
}

export const withChanges = (settings: JsonObject, diff: ChangedField[]) =>
  applyEdits(
    settings,
    diff.map(({ path, after }) => ({ path, value: after })),
  );

export const touches = (diff: ChangedField[], path: string[]) =>
  diff.some(field => overlap(field.path, path));

const hasMask = (value?: JsonValue) => redactedPathsIn(value, []).length > 0;

export const isMasked = ({ before, after }: ChangedField) =>
  hasMask(before) || hasMask(after);

/** Whether a value is as it was written, beside whatever the API server has filled into its objects. */
export function holds(live?: JsonValue, written?: JsonValue): boolean {
  if (Array.isArray(live) && Array.isArray(written))
    return (
      live.length === written.length &&
      written.every((item, i) => holds(live[i], item))
    );
  return isJsonObject(live) && isJsonObject(written)
    ? Object.keys(written).every(key =>
        holds(valueAt(live, [key]), written[key]),
      )
    : sameValue(live, written);
}
