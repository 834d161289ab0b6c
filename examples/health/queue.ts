import type { HealthConvention } from '@crossplane-portal/plugin-crossplane-portal-node';

/** What the operator writes. The Queue's CRD has the API server hold it to these types. */
type QueueStatus = { state?: string; detail?: string };

/**
 * An in-house operator's Queue has neither conditions nor a phase, only `status.state`. Without
 * this convention it would count as ready once it exists, even if the broker has rejected it.
 */
export const queueConvention: HealthConvention = {
  group: 'messaging.example.org',
  kind: 'Queue',
  judge(queue) {
    const { state, detail } = (queue.status ?? {}) as QueueStatus;
    switch (state) {
      case 'Active':
        return { state: 'ready' };
      case 'Rejected':
        return {
          state: 'error',
          message: detail ?? 'The broker rejected the queue.',
        };
      // No status yet, `Allocating`, or a state that a newer operator brings: none proves it ready.
      default:
        return { state: 'pending', message: detail };
    }
  },
};
