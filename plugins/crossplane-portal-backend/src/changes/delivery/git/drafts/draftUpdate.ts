import {
  isJsonObject,
  refusal,
  sameValue,
  valueAt,
  type JsonObject,
  type JsonValue,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuseInGit } from '../../../../git/files/refusal';
import type { Survey } from '../../../../git/layout/Survey';
import type { Touch, Trace } from '../../../../git/layout/trace';
import {
  applyEdits,
  editsBetween,
  overlap,
  type Edit,
} from '../../../../model/edits';
import { FieldConflictError } from '../../../../model/errors';
import { objectAt } from '../../../../model/kubeObject';
import type { ManifestUpdate } from '../../../../model/ManifestEdit';
import { mergeIntoGit, requireValid } from '../mergeIntoGit';
import { requireUpdatable } from './agentMarks';
import { editPatch } from './editPatches';
import { findManifest, notInGit } from './findManifest';
import { requireNoTemplate } from './fileRules';
import {
  isMeantFor,
  isOnlyFor,
  ownsManifest,
  placeForPatch,
  refuseShared,
} from './ownership';
import { recheck, syncWarnings, type Drafted } from './recheck';

const NOTES = ['metadata', 'annotations'];

/** A build makes no difference between no annotations and an empty map of them. */
function withNotes(object: JsonObject): JsonObject {
  return applyEdits(object, [
    { path: NOTES, value: objectAt(object, ...NOTES) },
  ]);
}

function refuseField(path: string[], cause: Refusal): never {
  throw new FieldConflictError([
    { path, ...refusal('change-in-git', { cause }) },
  ]);
}

const concerns = ({ fields }: Touch, path: string[]) =>
  fields.some(field => overlap(field, path));

/** Git's value of such a field is not the manifest's, or is other objects' too. */
function refuseCopied({ touches }: Trace, edits: Edit[]): void {
  for (const touch of touches) {
    const { type, file } = touch.step;
    const cause =
      (type === 'copy-to' && refusal('set-by-replacement', { file })) ||
      (type === 'copy-from' && refusal('copied-to-others', { file })) ||
      (type === 'images' && refusal('set-by-images', { file }));
    const edit = cause && edits.find(({ path }) => concerns(touch, path));
    if (edit) refuseField(edit.path, cause);
  }
}

/** Finds for each field the last word on it: a patch, the place for a new one, or (undefined) the manifest. */
function placeEdits(
  survey: Survey,
  ours: Trace,
  edits: Edit[],
): Map<Touch | undefined, Edit[]> {
  const { touches } = ours;
  const ownPatches = touches.filter(
    ({ step }) =>
      step.type === 'patch' &&
      step.entry &&
      (survey.patchUses.get(step.file) ?? 1) === 1 &&
      isOnlyFor(step, ours, survey),
  );
  const isOwnManifest = ownsManifest(survey, ours);

  function placeOf(path: string[]): Touch | undefined {
    const last = touches.map(touch => concerns(touch, path)).lastIndexOf(true);
    const writer = touches[last]?.step;
    if (!writer && isOwnManifest) return undefined;
    if (ownPatches.includes(touches[last])) return touches[last];
    if (writer && (writer.type !== 'patch' || !isMeantFor(writer, ours)))
      refuseField(path, refusal('set-for-all', { file: writer.file }));
    const later =
      writer?.type === 'patch' && !writer.entry ? [] : touches.slice(last + 1);
    const place =
      later.find(touch => ownPatches.includes(touch)) ??
      placeForPatch(survey, ours, later);
    if (!place && writer)
      refuseField(path, refusal('set-by-patch', { file: writer.file }));
    return place ?? refuseShared(survey, ours);
  }

  const placed = new Map<Touch | undefined, Edit[]>();
  for (const edit of edits) {
    const place = placeOf(edit.path);
    if (!placed.get(place)?.push(edit)) placed.set(place, [edit]);
  }
  return placed;
}

function unquotes(old?: JsonValue, wanted?: JsonValue): boolean {
  if (isJsonObject(old) && isJsonObject(wanted))
    return Object.keys(wanted).some(key =>
      unquotes(valueAt(old, [key]), wanted[key]),
    );
  return (
    typeof old === 'string' && ['number', 'boolean'].includes(typeof wanted)
  );
}

/** A strategic merge keeps the quotes of the value that it replaces, so a number could arrive as text. */
function refuseRetyped({ step, input }: Touch, edits: Edit[]): void {
  if (step.type === 'patch' && Array.isArray(step.body)) return;
  const edit = edits.find(({ path, value }) =>
    unquotes(valueAt(input, path), value),
  );
  if (edit)
    refuseField(edit.path, refusal('retyped-by-patch', { file: step.file }));
}

function editManifest(manifest: JsonObject, edits: Edit[]): JsonObject {
  const edited = applyEdits(manifest, edits);
  const isEmptied =
    edits.some(({ path }) => overlap(path, NOTES)) &&
    sameValue(objectAt(edited, ...NOTES), {});
  return isEmptied ? applyEdits(edited, [{ path: NOTES }]) : edited;
}

/** Undefined if Git has these values already. */
export async function draftUpdate(
  survey: Survey,
  edit: ManifestUpdate,
): Promise<Drafted | undefined> {
  const ours = findManifest(survey);
  if (!ours) throw notInGit(edit);
  const { stored, built: before } = ours;
  requireUpdatable(ours);
  refuseCopied(ours, edit.edits);
  requireNoTemplate(survey.files, stored.path, edit.edits);
  const schema = edit.schemas[edit.object.apiVersion];
  const after = mergeIntoGit({
    ...edit,
    stored: before,
    schema,
    file: stored.path,
  });
  const edits = editsBetween(withNotes(before), withNotes(after));
  if (!edits.length) return undefined;
  requireValid(edit, before, after);

  let { files } = survey;
  for (const [touch, some] of placeEdits(survey, ours, edits)) {
    if (touch) refuseRetyped(touch, some);
    files = touch
      ? editPatch(files, touch, some)
      : files.with(
          files
            .get(stored.path)
            .replacing(stored, editManifest(stored.value, some)),
        );
  }
  const result = await recheck(survey, files);
  const [missed] = editsBetween(
    withNotes(result?.built ?? {}),
    withNotes(after),
  );
  if (missed) {
    const writer = result?.touches
      .filter(touch => concerns(touch, missed.path))
      .pop();
    refuseInGit(
      refusal('patches-interfere', {
        file: writer?.step.file ?? files.changes()[0].path,
        field: missed.path.join('.'),
      }),
    );
  }
  return { files, before, after, warnings: syncWarnings(ours) };
}
