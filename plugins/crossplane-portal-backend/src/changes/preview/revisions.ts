/*
 * Which Composition revision an XR is composed with. The renderer takes the
 * pipeline that it is given, so Crossplane's choice is repeated here.
 */
import type { JsonObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Definitions } from '../../index/Definitions';
import { objectAt, stringAt } from '../../model/kubeObject';
import type { Xrd } from '../../model/xrd';
import type { ClusterReader } from './ClusterReader';

export type Choice<Revision> =
  { type: 'chosen'; revision: Revision } | { type: 'none'; reason: string };

/** Gives a whole CompositionRevision, for the Composition fields of an XR's spec. */
export type RevisionFor = (
  xrd: Xrd,
  machinery: JsonObject,
) => Promise<Choice<JsonObject>>;

const none = (reason: string) => ({ type: 'none', reason }) as const;

function matching(selector: JsonObject) {
  return ({ labels }: { labels: JsonObject }) =>
    Object.entries(objectAt(selector, 'matchLabels')).every(
      ([key, value]) => labels[key] === value,
    );
}

/** The name of the revision that Crossplane would choose. */
export function chooseRevision(
  definitions: Pick<Definitions, 'compositionsOf' | 'revisionsOf'>,
  xrd: Xrd,
  machinery: JsonObject,
): Choice<string> {
  const policy = machinery.compositionUpdatePolicy ?? xrd.defaultUpdatePolicy;
  const current = stringAt(machinery, 'compositionRevisionRef', 'name');
  if (current && policy === 'Manual')
    return { type: 'chosen', revision: current };

  const named =
    xrd.enforcedComposition ??
    stringAt(machinery, 'compositionRef', 'name') ??
    (machinery.compositionSelector ? undefined : xrd.defaultComposition);
  const candidates = definitions
    .compositionsOf(xrd)
    .filter(
      named
        ? ({ name }) => name === named
        : matching(objectAt(machinery, 'compositionSelector')),
    );
  const { kind } = xrd.composite;
  if (!candidates.length) return none(`No Composition fits this ${kind}.`);
  if (candidates.length > 1)
    return none(
      `${candidates.length} Compositions fit this ${kind}, and Crossplane picks one at random.`,
    );

  const [{ name }] = candidates;
  const selector =
    machinery.compositionRevisionSelector ??
    (current ? undefined : xrd.defaultRevisionSelector);
  const latest = definitions
    .revisionsOf(name)
    .find(matching(policy === 'Manual' ? {} : objectAt(selector)));
  return latest
    ? { type: 'chosen', revision: latest.name }
    : none(`No revision of the Composition ${name} fits this ${kind}.`);
}

/** Whether an XR would get a revision by itself, once that is the latest of its Composition. */
export function wouldFollow(
  definitions: Pick<Definitions, 'candidatesOf'>,
  xrd: Xrd,
  machinery: JsonObject,
  revision: JsonObject,
): boolean {
  const labels = objectAt(revision, 'metadata', 'labels');
  const policy = machinery.compositionUpdatePolicy ?? xrd.defaultUpdatePolicy;
  const current = stringAt(machinery, 'compositionRevisionRef', 'name');
  const [composition, other] = definitions.candidatesOf(xrd, machinery) ?? [];
  if (other || composition !== labels['crossplane.io/composition-name'])
    return false;
  if (policy === 'Manual') return !current;
  const selector =
    machinery.compositionRevisionSelector ??
    (current ? undefined : xrd.defaultRevisionSelector);
  return matching(objectAt(selector))({ labels });
}

async function read(
  reader: Pick<ClusterReader, 'get'>,
  name: string,
): Promise<Choice<JsonObject>> {
  const { objects, problem } = await reader.get({
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'CompositionRevision',
    name,
  });
  const [revision] = objects;
  if (!revision) return none(problem ?? `There is no revision ${name}.`);
  return stringAt(revision, 'spec', 'mode') === 'Resources'
    ? none(`The revision ${name} has no pipeline of functions to run.`)
    : { type: 'chosen', revision };
}

/** The revisions that the cluster has: the one that an XR runs on now, and the one that it would be given. */
export function clusterRevisions(
  definitions: Pick<Definitions, 'compositionsOf' | 'revisionsOf'>,
  reader: Pick<ClusterReader, 'get'>,
): { before: RevisionFor; after: RevisionFor } {
  return {
    async before(_, machinery) {
      const name = stringAt(machinery, 'compositionRevisionRef', 'name');
      return name ? read(reader, name) : none('It has no revision yet.');
    },
    async after(xrd, machinery) {
      const choice = chooseRevision(definitions, xrd, machinery);
      return choice.type === 'chosen' ? read(reader, choice.revision) : choice;
    },
  };
}
