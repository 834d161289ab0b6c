import {
  canonicalJson,
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Files } from '../../../../git/files/Files';
import { refuseInGit } from '../../../../git/files/refusal';
import { idOf } from '../../../../git/layout/selectors';
import { buildOf, type Survey } from '../../../../git/layout/Survey';
import type { Trace } from '../../../../git/layout/trace';

/** A draft that has passed its recheck. */
export interface Drafted {
  files: Files;
  before?: JsonObject;
  after?: JsonObject;
  warnings: string[];
  /** Whether the build adds to the spec of a new object. */
  amended?: boolean;
}

function othersIn(survey: Survey): Map<string, Trace> {
  const ours = survey.find();
  return new Map(
    survey.traces
      .filter(one => one !== ours && !one.droppedBy)
      .map(one => [
        canonicalJson([
          one.stored.path,
          buildOf(one),
          one.built,
          Boolean(one.doubt),
        ]),
        one,
      ]),
  );
}

/** Traces a draft's files afresh, and refuses it if another object would differ. Gives the subject as it would be. */
export async function recheck(
  before: Survey,
  files: Files,
): Promise<Trace | undefined> {
  const after = await before.after(files);
  const ours = after.find();
  if (ours?.doubt) refuseInGit(ours.doubt);
  const [old, next] = [before, after].map(othersIn);
  for (const [key, other] of [...old, ...next]) {
    if (old.has(key) && next.has(key)) continue;
    refuseInGit(
      refusal('changes-another-object', {
        kind: String(other.built.kind),
        name: idOf(other.built).name,
        build: buildOf(other),
        path: other.stored.path,
      }),
    );
  }
  return ours;
}

/** What a merge alone will not bring about. */
export function syncWarnings({ route }: Trace): string[] {
  const heldUp = route.at(-1)?.kustomization.agent?.heldUp;
  return heldUp ? [heldUp] : [];
}
