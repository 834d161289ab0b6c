import type { Plan } from '../../Plan';
import type { Delivery, DeliveryCluster, ValidChange } from '../Delivery';
import { directCreate } from './create';
import { directDelete } from './delete';
import { directProtection } from './protection';
import { directUpdate } from './update';

/** Writes to the API server, in the caller's name where the cluster uses impersonation. */
export class DirectDelivery implements Delivery {
  constructor(
    private readonly cluster: DeliveryCluster,
    private readonly requester: string,
  ) {}

  async validate(plan: Plan): Promise<ValidChange> {
    const { cluster, requester } = this;
    switch (plan.action) {
      case 'create':
        return directCreate(cluster, plan);
      case 'update':
        return directUpdate(cluster, plan);
      case 'protect':
        return directProtection(cluster.callerApi, plan, requester);
      default:
        return directDelete(cluster.callerApi, plan);
    }
  }
}
