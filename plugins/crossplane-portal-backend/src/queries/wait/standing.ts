import type {
  Refusal,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** What one look says of a wait. `why` is asked only if the wait ends on it, since a cause can take reads of its own. */
export type Standing =
  | { type: 'reached'; resource?: ResourceSummary }
  | { type: 'hopeless'; why: Refusal }
  | {
      type: 'pending';
      why: () => Refusal | Promise<Refusal>;
      /** Set where no watch would tell that it is over. */
      unwatched?: true;
    };
