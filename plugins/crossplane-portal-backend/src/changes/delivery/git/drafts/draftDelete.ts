import { posix } from 'node:path';
import {
  refusal,
  toYaml,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Files } from '../../../../git/files/Files';
import { refuseInGit } from '../../../../git/files/refusal';
import {
  withoutPatchEntry,
  withoutResource,
  withPatchBody,
  withPatchEntry,
} from '../../../../git/layout/editKustomization';
import type { PatchEntry } from '../../../../git/layout/Step';
import type { Survey } from '../../../../git/layout/Survey';
import type { Touch, Trace } from '../../../../git/layout/trace';
import { folderOf, isWithin } from '../../../../model/pathPattern';
import { requirePrunable } from './agentMarks';
import { findManifest } from './findManifest';
import {
  isOnlyFor,
  ownsManifest,
  patchFor,
  placeForPatch,
  refuseShared,
} from './ownership';
import { recheck, syncWarnings, type Drafted } from './recheck';

/** Git has no empty folders, and an agent whose folder is missing fails instead of pruning. */
function keepingFolder(
  files: Files,
  { subject: { place } }: Survey,
  { stored, route }: Trace,
): Files {
  const folder =
    route.at(-1)?.kustomization.folder ??
    [place.namespaceFolder, folderOf(place.path), place.root].find(
      one => one !== undefined && isWithin(stored.path, one),
    );
  if (!folder || files.paths().some(path => isWithin(path, folder)))
    return files;
  const text =
    'Keeps this folder in Git, since a GitOps agent fails on one that is missing.\n';
  return files.with({ path: posix.join(folder, '.gitkeep'), text });
}

function withoutManifest(survey: Survey, ours: Trace): Files {
  const { files, layout } = survey;
  const { path } = ours.stored;
  const change = files.get(path).replacing(ours.stored);
  if (change.text !== undefined) return files.with(change);
  const unlisted = layout
    .listing(path)
    .reduce(
      (result, { file }) => withoutResource(result, file, path),
      files.with(change),
    );
  return keepingFolder(unlisted, survey, ours);
}

/** Takes out the object's own patches. One that has no target fails the build once its object has gone. */
function withoutPatches(
  files: Files,
  survey: Survey,
  ours: Trace,
  touches: Touch[],
): Files {
  const isShared = ({ path }: PatchEntry) =>
    path && survey.patchUses.get(path) !== 1;
  // From the last, so that the places of the others stay valid.
  return touches.reduceRight((result, { step }) => {
    if (step.type !== 'patch') return result;
    const isOwn = isOnlyFor(step, ours, survey);
    if (!isOwn && step.target) return result;
    const { entry } = step;
    if (
      !isOwn ||
      !entry ||
      (isShared(entry) && result.get(step.file).objects().length > 1)
    )
      refuseInGit(
        refusal('patch-not-removable', {
          file: step.file,
          name: survey.subject.object.name,
        }),
      );
    return isShared(entry)
      ? withoutPatchEntry(result, entry)
      : withPatchBody(result, entry);
  }, files);
}

/** A base that others use stays as it is, and the overlay leaves the object out. */
function leavingOut(survey: Survey, ours: Trace): Files {
  const place =
    placeForPatch(survey, ours, ours.touches) ?? refuseShared(survey, ours);
  const { target, head } = patchFor(place.input);
  const patch = toYaml({ ...head, $patch: 'delete' });
  const files = withPatchEntry(survey.files, place.step.file, {
    patch,
    target,
  });
  const at = ours.touches.indexOf(place);
  // Of the earlier patches, those of the base still find their object, and the target relies on a rename.
  const obsolete = ours.touches.filter(
    ({ step, fields }, i) =>
      i > at ||
      (step.type === 'patch' &&
        step.entry?.kustomization === place.step.file &&
        isOnlyFor(step, ours, survey) &&
        !fields.some(field =>
          /^metadata(\.name(space)?)?$/.test(field.join('.')),
        )),
  );
  return withoutPatches(files, survey, ours, obsolete);
}

/** Undefined if Git lacks the object already. */
export async function draftDelete(
  survey: Survey,
): Promise<Drafted | undefined> {
  const ours = findManifest(survey);
  if (!ours) return undefined;
  const { name } = survey.subject.object;
  const warnings = [...requirePrunable(survey, ours), ...syncWarnings(ours)];
  const reader = ours.touches.find(({ step }) => step.type === 'copy-from');
  if (reader)
    refuseInGit(refusal('copied-from', { file: reader.step.file, name }));

  const files = ownsManifest(survey, ours)
    ? withoutPatches(withoutManifest(survey, ours), survey, ours, ours.touches)
    : leavingOut(survey, ours);
  const left = await recheck(survey, files);
  if (left)
    refuseInGit(refusal('still-built', { path: left.stored.path, name }));
  return { files, before: ours.built, warnings };
}
