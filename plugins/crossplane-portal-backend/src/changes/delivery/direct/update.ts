import { liveResourceOf } from '../../../queries/readResource';
import { applied, dryRunOf } from '../../Outcome';
import type { UpdatePlan } from '../../Plan';
import type { DeliveryCluster, ValidChange } from '../Delivery';

/** A patch that holds only while the object is as it was read. */
export function directUpdate(
  cluster: DeliveryCluster,
  { resource, edits }: UpdatePlan,
): ValidChange {
  async function patch(dryRun: boolean) {
    const { object, warnings } = await cluster.callerApi.patch(
      resource.placement.type,
      resource.object,
      edits,
      dryRun,
    );
    return [liveResourceOf(cluster, resource, object), warnings] as const;
  }
  return {
    dryRun: async () => dryRunOf(...(await patch(true))),
    deliver: async () => applied(...(await patch(false))),
  };
}
