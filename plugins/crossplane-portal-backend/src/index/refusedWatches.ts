/*
 * The watches that a cluster refuses the portal, and whom each concerns. Anyone
 * who can publish an XRD or refer to a kind can cause one, so most concern only
 * the platform team.
 */
import { NO_NAMESPACE } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ApiType } from '../model/kinds';
import { watchesOf, type Cluster } from './Cluster';

export interface RefusedWatch {
  /** With the rule to add. */
  problem: string;
  type?: ApiType;
  concerns:
    | { type: 'everyone' }
    /** The resources of an offering. Those in `namespaces` are missing or old with nothing else to say so. */
    | { type: 'offering'; offering: string; namespaces: string[] }
    /** A composed kind, of which the trees that have it speak. */
    | { type: 'trees' };
}

type Watched = Pick<
  Cluster,
  'config' | 'definitions' | 'owners' | 'objects' | 'offerings'
>;

function concernOf(
  { config, objects, offerings }: Watched,
  type: ApiType | undefined,
): RefusedWatch['concerns'] {
  const defined = type && objects.defined(type);
  if (!defined) return { type: 'trees' };
  const { xrd, collection } = defined;
  const offering = xrd.summary.name;
  const lastSeenIn = collection
    .values()
    .map(({ namespace = NO_NAMESPACE }) => namespace);
  // An offering reports a problem only if it is refused in all the listed namespaces.
  const unreported =
    type.namespaced && !offerings.get(offering)?.problem
      ? (config.namespaces ?? [])
      : [];
  const namespaces = [...new Set([...lastSeenIn, ...unreported])].filter(
    namespace => collection.statusIn(namespace).state === 'forbidden',
  );
  return { type: 'offering', offering, namespaces };
}

export function refusedWatchesOf(cluster: Watched): RefusedWatch[] {
  const ofObjects = new Set<unknown>(cluster.objects.collections());
  return watchesOf(cluster).flatMap((watch): RefusedWatch[] => {
    const { status, type } = watch;
    if (status.state !== 'forbidden') return [];
    const concerns = ofObjects.has(watch)
      ? concernOf(cluster, type)
      : ({ type: 'everyone' } as const);
    return [{ problem: status.problem, type, concerns }];
  });
}
