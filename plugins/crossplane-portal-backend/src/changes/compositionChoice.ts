import {
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { targetIn } from '../access/targets';
import { clusterUnavailable, RefusedError } from '../model/errors';
import { stringAt } from '../model/kubeObject';
import { machineryOf, machineryPath } from '../model/machinery';
import type { ResourceLocation } from '../model/resource';
import type { Planning } from './Intent';

/** Keeps a selector, a default or a revision from leading to a Composition that the caller may not name. */
export function checkCompositionChoice(
  { access, cluster }: Planning,
  verb: 'create' | 'update',
  { address, xrd, placement: { shape } }: ResourceLocation,
  spec: JsonObject,
): void {
  const target = targetIn(cluster, address.offering, address.namespace);
  const machinery = machineryOf(shape, spec);
  const candidates = cluster.definitions.candidatesOf(xrd, machinery);
  if (!candidates)
    throw clusterUnavailable(
      cluster.definitions.compositions.status.problem,
      refusal('compositions-loading', { cluster: cluster.name }),
    );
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
        ...refusal('revision-of-another-composition', { revision }),
      },
    ]);
  }
}
