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

/** A requester who may be gone by the time that their change is made. */
export interface AbsentCaller extends CallerIdentity {
  /** Their groups in the catalog when they asked, if it knew them. */
  catalogGroups?: string[];
}

/** The subject under which the portal's own jobs change resources. */
export const PORTAL_SUBJECT = 'plugin:crossplane-portal';

export function identityOf(caller: CallerIdentity): CallerIdentity {
  const { kind, ref, claims, decisions } = caller;
  return { kind, ref, claims, decisions };
}
