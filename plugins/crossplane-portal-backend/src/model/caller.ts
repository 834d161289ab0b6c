import type { PolicyDecision } from '@backstage/plugin-permission-common';
import type { Verb } from '@crossplane-portal/plugin-crossplane-portal-common';

/** Who a caller is and what the permission policy answered for them. It holds no token, so it can be stored. */
export interface CallerIdentity {
  kind: 'user' | 'service';
  /** A user's entity ref, or a service's subject. */
  ref: string;
  /** The user, their groups and all the parents of those. Empty for a service. */
  claims: string[];
  decisions: Record<Verb, PolicyDecision>;
}
