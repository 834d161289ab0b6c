import {
  formatPath,
  refusal,
  sameValue,
  valueAt,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { isKustomization } from '../../../../git/files/Files';
import { refuseInGit } from '../../../../git/files/refusal';
import { idOf } from '../../../../git/layout/selectors';
import { buildOf, type Survey } from '../../../../git/layout/Survey';
import type { Trace } from '../../../../git/layout/trace';
import { applyEdits, editsBetween, overlap } from '../../../../model/edits';
import { refuse } from '../../../../model/errors';
import { stringAt } from '../../../../model/kubeObject';
import { hasVariable, isSubstituted } from '../variables';
import { requireNoEncryption, requireNoTemplate } from './fileRules';
import { requireSearchable } from './findManifest';
import { includeFile, requireApplied } from './includeFile';
import { recheck, syncWarnings, type Drafted } from './recheck';

/** Adds the manifest, and traces it into the one build that it joins. */
async function tryOut(survey: Survey, manifest: JsonObject) {
  const { path } = survey.subject.place;
  const tracesIn = ({ traces }: Survey) => {
    const added = traces.filter(
      ({ stored }) => stored.path === path && sameValue(stored.value, manifest),
    );
    return added.filter(
      ({ stored }) => stored === added[added.length - 1].stored,
    );
  };
  const added = survey.files.with(survey.files.get(path).adding(manifest));
  const unlisted = await survey.after(added);
  const files = includeFile(survey, added, tracesIn(unlisted)[0]);
  const [probe, other] = tracesIn(
    files === added ? unlisted : await survey.after(files),
  );
  if (other)
    refuseInGit(
      refusal('applied-twice', {
        path,
        first: buildOf(probe),
        second: buildOf(other),
      }),
    );
  return { files, probe };
}

/** The name that a manifest must have to arrive under the requested one. */
function nameToWrite({ touches }: Trace, wanted: string): string {
  const steps = touches.flatMap(({ step }) =>
    step.type === 'name' ? step : [],
  );
  const prefix = steps.reduce((text, step) => step.prefix + text, '');
  const suffix = steps.map(step => step.suffix).join('');
  const name = wanted.slice(prefix.length, wanted.length - suffix.length);
  if (name && prefix + name + suffix === wanted) return name;
  const sources = [...new Set(steps.map(({ file }) => file))].join(' and ');
  return refuse(
    ['name'],
    refusal('name-needs-affixes', { files: sources, prefix, suffix }),
  );
}

/** Refuses what the build would make of a request, unless that only adds to it. Returns warnings. */
function requireAsRequested(probe: Trace, manifest: JsonObject): string[] {
  const { built, touches, doubt, droppedBy } = probe;
  const { name } = idOf(manifest);
  if (doubt) refuseInGit(doubt);
  if (droppedBy)
    refuseInGit(refusal('dropped-from-build', { file: droppedBy, name }));
  for (const { step } of touches) {
    if (step.type === 'copy-from' || (step.type === 'patch' && !step.target))
      refuseInGit(refusal('matches-too-many', { file: step.file, name }));
  }
  if (!isSubstituted(manifest) && hasVariable(editsBetween(manifest, built)))
    refuseInGit(
      refusal('build-adds-variables', { build: buildOf(probe), name }),
    );

  const copied = touches.flatMap(({ step, fields }) =>
    step.type === 'copy-to' || step.type === 'images' ? fields : [],
  );
  const differing = [
    ...editsBetween(manifest, built).map(({ path }) => path),
    ...copied,
  ];
  return differing.flatMap(path => {
    const file =
      touches
        .filter(({ fields }) => fields.some(field => overlap(field, path)))
        .pop()?.step.file ?? buildOf(probe);
    if (valueAt(manifest, path) === undefined)
      return path[0] === 'spec' ? `${file} also sets ${formatPath(path)}.` : [];
    if (path.join('.') === 'metadata.namespace') {
      const namespace = stringAt(built, ...path);
      return hasVariable(namespace)
        ? []
        : refuse(
            ['namespace'],
            refusal('build-sets-namespace', {
              file,
              namespace: String(namespace),
            }),
          );
    }
    return path.join('.') === 'metadata.name'
      ? refuse(
          ['name'],
          refusal('build-sets-name', { file, name: idOf(built).name }),
        )
      : refuse(path, refusal('build-sets-field', { file }));
  });
}

/** Undefined if Git has an object of that name already. */
export async function draftCreate(
  survey: Survey,
  manifest: JsonObject,
): Promise<Drafted | undefined> {
  const {
    object,
    place: { path },
  } = survey.subject;
  if (isKustomization(path))
    refuse(['name'], refusal('name-of-kustomization', { path }));
  const namesakes = survey.namesakes();
  if (
    namesakes.some(
      one =>
        !one.droppedBy && (!survey.omittedBy(one) || one.stored.path === path),
    )
  )
    return undefined;
  const dropped = namesakes.find(one => one.droppedBy);
  if (dropped)
    refuse(
      ['name'],
      refusal('name-dropped-from-build', {
        path: dropped.stored.path,
        kind: object.kind,
        file: String(dropped.droppedBy),
      }),
    );
  if (survey.patchUses.has(path))
    refuse(['name'], refusal('name-of-patch', { path }));
  requireSearchable(survey);
  requireNoEncryption(survey.files, path, manifest);
  requireNoTemplate(survey.files, path, manifest);

  let tried = await tryOut(survey, manifest);
  const warnings = requireApplied(survey, tried.probe);
  const name = nameToWrite(tried.probe, object.name);
  if (name !== object.name)
    tried = await tryOut(
      survey,
      applyEdits(manifest, [{ path: ['metadata', 'name'], value: name }]),
    );
  const { files, probe } = tried;
  const additions = requireAsRequested(probe, manifest);
  warnings.push(...additions, ...syncWarnings(probe));
  if (!(await recheck(survey, files)))
    refuseInGit(
      refusal('namespace-untraceable', {
        build: buildOf(probe),
        name: object.name,
      }),
    );
  return { files, after: manifest, warnings, amended: additions.length > 0 };
}
