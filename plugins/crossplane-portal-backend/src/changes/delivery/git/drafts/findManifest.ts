import { ConflictError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { isKustomization } from '../../../../git/files/Files';
import { refuseInGit } from '../../../../git/files/refusal';
import { idOf } from '../../../../git/layout/selectors';
import type { Survey } from '../../../../git/layout/Survey';
import type { Trace } from '../../../../git/layout/trace';
import { coded } from '../../../../model/errors';
import type { EditSubject } from '../../../../model/ManifestEdit';
import { folderOf, isWithin } from '../../../../model/pathPattern';
import { requireVisible } from './includeFile';

export function notInGit({
  object,
  place,
  branch,
  repository,
}: EditSubject): Error {
  return coded(
    ConflictError,
    refusal('manifest-not-found', {
      name: object.name,
      path: place.path,
      branch,
      repository,
    }),
  );
}

/** A file that cannot be read might hold the very object that is looked for, or lead to it. */
export function requireSearchable({
  files,
  words,
  layout,
  subject: { place },
}: Survey): void {
  const home = folderOf(place.path);
  const suspects = [
    files.get(place.path),
    ...files
      .mentioning(words)
      .filter(
        ({ path }) =>
          isWithin(path, place.namespaceFolder ?? home) &&
          !isKustomization(path),
      )
      .filter(({ documents }) =>
        documents.some(one => words.test(one.text) && one.error),
      ),
    ...[...layout.kustomizations.values()]
      .filter(({ folder }) => isWithin(home, folder))
      .map(({ file }) => files.get(file)),
  ];
  for (const file of suspects) {
    const problem = file.problem();
    if (problem) refuseInGit(problem);
  }
}

/** Says why a manifest that looks like the subject's does not give it. */
function refuseLookalikes(survey: Survey): void {
  const { object, place } = survey.subject;
  for (const one of survey.namesakes()) {
    const omitting = survey.omittedBy(one);
    if (omitting && !one.droppedBy)
      refuseInGit(
        refusal('manifest-not-included', {
          path: one.stored.path,
          name: object.name,
          file: omitting.file,
        }),
      );
  }
  for (const one of survey.traces) {
    const isNear = survey.passes(
      one,
      place.namespaceFolder ?? folderOf(place.path),
    );
    if (!isNear || !survey.isOfKind(one.built) || one.droppedBy) continue;
    if (one.doubt) refuseInGit(one.doubt);
    if (idOf(one.built).name.includes('${'))
      refuseInGit(
        refusal('name-from-variable', {
          path: one.stored.path,
          name: object.name,
        }),
      );
  }
}

/** The manifest of an object that exists. Undefined only if Git surely lacks it. */
export function findManifest(survey: Survey): Trace | undefined {
  const ours = survey.find();
  if (!ours) {
    requireSearchable(survey);
    refuseLookalikes(survey);
    return undefined;
  }
  survey.files.get(ours.stored.path).requireEditable();
  if (ours.doubt) refuseInGit(ours.doubt);
  requireVisible(survey, ours);
  return ours;
}
