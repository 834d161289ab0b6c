import type {
  PlatformGap,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Cluster } from '../../index/Cluster';

/** A gap, with the cluster and offering that it is in. */
export type InventoryGap = PlatformGap &
  Partial<Pick<ResourceSummary, 'cluster' | 'offering'>>;

const STILL_READING = 'The portal is still reading them.';

/** The resources of a cluster that the index may lack, as far as they concern the caller. */
export function inventoryGapsIn(
  {
    name: cluster,
    reachability,
    definitions,
    offerings,
    objects,
  }: Pick<
    Cluster,
    'name' | 'reachability' | 'definitions' | 'offerings' | 'objects'
  >,
  access: Access,
): InventoryGap[] {
  if (!access.can('platform', { cluster })) return [];
  const { state, problems, title } = reachability.status;
  if (state !== 'connected') {
    const problem = `Resources of the cluster ${title} may be missing. ${problems[0] ?? STILL_READING}`;
    return [{ cluster, subject: cluster, state: 'failed', problem }];
  }
  return definitions.xrds.values().flatMap(xrd => {
    const offering = xrd.summary.name;
    if (
      offerings.synced.has(offering) ||
      !access.can('list', { cluster, offering })
    )
      return [];
    const status = objects
      .typesOf(xrd)
      .map(type => objects.defined(type)?.collection.status)
      .find(each => each?.state !== 'synced');
    const why =
      status?.problem ?? offerings.get(offering)?.problem ?? STILL_READING;
    return {
      cluster,
      offering,
      subject: offering,
      state: status?.state === 'forbidden' ? 'forbidden' : 'failed',
      problem: `Resources of ${offering} on the cluster ${title} may be missing. ${why}`,
    };
  });
}
