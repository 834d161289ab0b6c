/* Which files and patches are one object's alone, so that changing them changes nothing else. */
import {
  isJsonObject,
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuseInGit } from '../../../../git/files/refusal';
import { generates } from '../../../../git/layout/Kustomization';
import { idOf, namesOne } from '../../../../git/layout/selectors';
import type { PatchStep, Step } from '../../../../git/layout/Step';
import { buildOf, type Survey } from '../../../../git/layout/Survey';
import type { Touch, Trace } from '../../../../git/layout/trace';
import { groupOf } from '../../../../model/kinds';
import { stringAt } from '../../../../model/kubeObject';
import { isWithin } from '../../../../model/pathPattern';

export function ownsManifest(survey: Survey, ours: Trace): boolean {
  return (
    !survey.sharing(ours).length &&
    isWithin(ours.stored.path, survey.subject.place.root)
  );
}

/** Whether a patch picks its object by name. Any other is a rule for all that it matches, now or later. */
export const isByName = ({ target }: PatchStep) => !target || namesOne(target);

/** Whether a patch was written with this object in mind, even if its target is wider. */
export function isMeantFor(step: PatchStep, { stored, built }: Trace): boolean {
  const names = [stored.value, built].map(object => idOf(object).name);
  return (
    isByName(step) ||
    (isJsonObject(step.body) && names.includes(idOf(step.body).name))
  );
}

/** Whether a patch names this object and reaches no other, in any build. */
export function isOnlyFor(
  step: PatchStep,
  ours: Trace,
  { traces, layout }: Survey,
): boolean {
  const keyOf = (one: Step) =>
    one.type === 'patch' && one.entry ? JSON.stringify(one.entry) : one;
  const key = keyOf(step);
  // Without a kind, it may reach a generated namesake, which has no trace.
  const mayReachGenerated =
    step.target &&
    !step.target.kind &&
    [...layout.kustomizations.values()].some(generates);
  return (
    isByName(step) &&
    !mayReachGenerated &&
    !traces.some(
      other =>
        other !== ours &&
        other.touches.some(touch => keyOf(touch.step) === key),
    )
  );
}

/** Where, among `touches`, a new patch would reach this build and no other that holds the manifest. */
export function placeForPatch(
  survey: Survey,
  ours: Trace,
  touches: Touch[],
): Touch | undefined {
  const shared = new Set(
    survey
      .sharing(ours)
      .flatMap(({ route }) =>
        route.map(({ kustomization }) => kustomization.file),
      ),
  );
  const places = touches.filter(
    ({ step }) =>
      step.type === 'patches-end' &&
      step.kustomization.isFile &&
      step.kustomization.value.kind !== 'Component' &&
      !shared.has(step.file),
  );
  return (
    places.find(({ step }) => isWithin(step.file, survey.subject.place.root)) ??
    places.at(-1)
  );
}

export function refuseShared(survey: Survey, ours: Trace): never {
  const [other] = survey.sharing(ours);
  const { path } = ours.stored;
  return refuseInGit(
    other
      ? refusal('manifest-shared', {
          path,
          first: buildOf(ours),
          second: buildOf(other),
        })
      : refusal('manifest-outside-root', {
          path,
          root: survey.subject.place.root,
        }),
  );
}

/** What aims a new patch at an object, as the object is named where that patch runs. */
export function patchFor(object: JsonObject): {
  target: JsonObject;
  head: JsonObject;
} {
  const { apiVersion, kind } = object;
  const { name } = idOf(object);
  const namespace = stringAt(object, 'metadata', 'namespace');
  return {
    target: {
      group: groupOf(String(apiVersion)),
      kind,
      name: name.replaceAll('.', '\\.'),
      ...(namespace && { namespace }),
    },
    head: { apiVersion, kind, metadata: { name } },
  };
}
