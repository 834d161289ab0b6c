import { ServiceUnavailableError } from '@backstage/errors';
import type { JsonObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import { targetIn } from '../access/targets';
import { RefusedError } from '../model/errors';
import { objectAt, stringAt } from '../model/kubeObject';
import { machineryOf, machineryPath } from '../model/machinery';
import type { ResourceLocation } from '../model/resource';
import type { Xrd } from '../model/xrd';
import type { Planning } from './Intent';

/** Every Composition that Crossplane might pick. Where several fit, it picks at random. */
function candidatesOf(
  cluster: Planning['cluster'],
  xrd: Xrd,
  machinery: JsonObject,
): string[] {
  const selector = machinery.compositionSelector
    ? objectAt(machinery, 'compositionSelector', 'matchLabels')
    : undefined;
  const named =
    xrd.enforcedComposition ??
    stringAt(machinery, 'compositionRef', 'name') ??
    (selector ? undefined : xrd.defaultComposition);
  if (named) return [named];
  const { state, problem } = cluster.definitions.compositions.status;
  if (state !== 'synced')
    throw new ServiceUnavailableError(
      problem ??
        `The portal is still reading the Compositions of ${cluster.name}`,
    );
  return cluster.definitions
    .compositionsOf(xrd)
    .filter(({ labels }) =>
      Object.entries(selector ?? {}).every(
        ([key, value]) => labels[key] === value,
      ),
    )
    .map(({ name }) => name);
}

/** Keeps a selector, a default or a revision from leading to a Composition that the caller may not name. */
export function checkCompositionChoice(
  { access, cluster }: Planning,
  verb: 'create' | 'update',
  { address, xrd, placement: { shape } }: ResourceLocation,
  spec: JsonObject,
): void {
  const target = targetIn(cluster, address.offering, address.namespace);
  const machinery = machineryOf(shape, spec);
  const candidates = candidatesOf(cluster, xrd, machinery);
  for (const composition of candidates)
    access.require(verb, target, composition);

  // Crossplane runs a pinned revision without asking whose it is.
  const revision = stringAt(machinery, 'compositionRevisionRef', 'name');
  const owner =
    revision &&
    cluster.definitions.revisions.get(undefined, revision)?.composition;
  if (revision && !candidates.some(name => name === owner)) {
    throw new RefusedError([
      {
        path: [
          'spec',
          ...machineryPath(shape),
          'compositionRevisionRef',
          'name',
        ],
        message: `${revision} is not a revision of this resource's Composition.`,
      },
    ]);
  }
}
