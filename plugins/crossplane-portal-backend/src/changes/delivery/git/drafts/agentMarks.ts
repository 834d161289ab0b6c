/* The labels, annotations and settings with which an agent is told to leave an object alone. */
import { ConflictError } from '@backstage/errors';
import {
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuseInGit } from '../../../../git/files/refusal';
import { idOf } from '../../../../git/layout/selectors';
import type { Survey } from '../../../../git/layout/Survey';
import type { Trace } from '../../../../git/layout/trace';
import { overlap } from '../../../../model/edits';
import { coded } from '../../../../model/errors';
import { PAUSED } from '../../../../model/health/verdict';
import { stringAt } from '../../../../model/kubeObject';

type Mark = [key: string, value: string];

const FLUX = 'kustomize.toolkit.fluxcd.io';
const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
const IGNORED: Mark[] = [
  [`${FLUX}/reconcile`, 'disabled'],
  [`${FLUX}/ssa`, 'Ignore'],
];
const NOT_UPDATED: Mark[] = [...IGNORED, [`${FLUX}/ssa`, 'IfNotPresent']];
const NOT_PRUNED: Mark[] = [
  ...IGNORED,
  [`${FLUX}/prune`, 'disabled'],
  [SYNC_OPTIONS, 'Prune=false'],
];

function markOf(object: JsonObject, marks: Mark[]): Mark | undefined {
  return marks.find(([key, value]) =>
    ['annotations', 'labels'].some(where =>
      stringAt(object, 'metadata', where, key)
        ?.split(',')
        .some(part => part.trim().toLowerCase() === value.toLowerCase()),
    ),
  );
}

function fileWith({ touches, stored }: Trace, [key]: Mark): string {
  const sets = (field: string[]) =>
    ['annotations', 'labels'].some(where =>
      overlap(field, ['metadata', where, key]),
    );
  return (
    touches.filter(({ fields }) => fields.some(sets)).pop()?.step.file ??
    stored.path
  );
}

export function requireUpdatable(ours: Trace): void {
  const mark = markOf(ours.built, NOT_UPDATED);
  if (mark)
    refuseInGit(
      refusal('marked-not-updated', {
        file: fileWith(ours, mark),
        name: idOf(ours.built).name,
        mark: mark.join(': '),
      }),
    );
}

/** Refuses to delete an object of the cluster that its agent would leave there. */
export function requireLivePrunable(live: JsonObject): void {
  const mark = markOf(live, NOT_PRUNED);
  if (!mark) return;
  throw coded(
    ConflictError,
    refusal('marked-not-pruned', {
      name: idOf(live).name,
      mark: mark.join(': '),
    }),
  );
}

/** Judges a deletion by Git, which may be ahead of the cluster. Returns warnings. */
export function requirePrunable(
  { layout, files }: Survey,
  ours: Trace,
): string[] {
  const { built, route, stored } = ours;
  const { name } = idOf(built);
  if (stringAt(built, 'metadata', 'annotations', PAUSED) === 'true') {
    throw coded(
      ConflictError,
      refusal('paused-in-git', {
        name,
        file: fileWith(ours, [PAUSED, 'true']),
      }),
    );
  }
  const mark = markOf(built, NOT_PRUNED);
  if (mark)
    refuseInGit(
      refusal('marked-not-pruned-in-git', {
        file: fileWith(ours, mark),
        name,
        mark: mark.join(': '),
      }),
    );
  const top = route.at(-1)?.kustomization;
  const agent = top?.agent;
  if (agent?.prunes === 'no')
    refuseInGit(
      refusal('agent-does-not-prune', {
        file: agent.file,
        agent: agent.title,
        name,
      }),
    );
  if (agent?.prunes === 'on-request')
    return [
      `In ${agent.file}, ${agent.title} does not prune by itself. ${name} stays until someone syncs that with pruning.`,
    ];
  if (
    agent?.prunesLast === false &&
    top &&
    files.get(stored.path).objects().length === 1 &&
    !layout.holdsMoreThan(top, stored.path)
  )
    return [
      `${name} is the last object of ${agent.title} in ${agent.file}, which lacks allowEmpty. It stays until someone syncs that with pruning.`,
    ];
  return markOf(built, [[SYNC_OPTIONS, 'Prune=confirm']])
    ? [
        `${name} has Prune=confirm, so it stays until someone confirms its deletion in Argo CD.`,
      ]
    : [];
}
