import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type { JsonObject } from '@backstage/types';

/**
 * A change as a policy sees it. A rule in config has the same variables.
 *
 * @public
 */
export interface JudgedChange {
  /** The resource as it would be, with its defaults, and `[redacted]` for each password. Null for a delete. */
  object: JsonObject | null;
  /** The resource as it is. Null for a create. */
  oldObject: JsonObject | null;
  /** Null at cluster scope. */
  namespaceObject: JsonObject | null;
  request: {
    verb: 'create' | 'update' | 'delete';
    /** `create`, `edit`, `revision`, `pause`, `resume`, `reconcile`, `protect`, `unprotect`, `delete`, or the name of one of the offering's actions. */
    action: string;
    cluster: string;
    /** The XRD's name. */
    offering: string;
    /** `_` at cluster scope. */
    namespace: string;
    /** That of the namespace, or else of the cluster. Empty where neither has one. */
    environment: string;
    name: string;
    /** A user's entity ref, or a service's subject. */
    user: string;
    groups: string[];
  };
  /** As in the reply to a dry run. A delete is destructive, and lists no parts. */
  preview: { state: string; destructive: boolean; parts: JsonObject[] };
  /** Estimates for a month. Each is null if it is not known, and 0 where there is nothing to price. */
  cost: {
    before: number | null;
    after: number | null;
    /** Of the whole namespace. Null unless the policy has `usesNamespaceCost`. */
    namespaceAfter: number | null;
  };
}

/**
 * What a policy has against a change.
 *
 * @public
 */
export interface PolicyVerdict {
  effect: 'warn' | 'deny' | 'approve';
  /** With `approve`: the entity refs of the groups or users of whom one must approve. */
  approvers?: string[];
  /** What the requester is told. */
  message: string;
  /** The field that a refusal is shown on, such as `['spec', 'size']`. */
  fieldPath?: string[];
}

/**
 * Judges every change that the portal would make, and every dry run that has a preview.
 *
 * @public
 */
export interface ChangePolicy {
  name: string;
  /** Works out `cost.namespaceAfter`, and has the changes in one namespace take turns. */
  usesNamespaceCost?: boolean;
  /**
   * If it throws or takes more than 5 seconds, the change is refused and the platform team is told.
   *
   * @returns `undefined` if it has nothing against the change.
   */
  judge(
    change: JudgedChange,
    options: { signal: AbortSignal },
  ): Promise<PolicyVerdict | undefined>;
}

/**
 * Lets the portal judge changes by code of your own.
 *
 * @public
 */
export interface PolicyExtensionPoint {
  /** Adds a policy. One whose name is taken stops the backend from starting. */
  addPolicy(policy: ChangePolicy): void;
}

/**
 * The {@link PolicyExtensionPoint}, for a backend module of the plugin `crossplane-portal`.
 *
 * @public
 */
export const policyExtensionPoint = createExtensionPoint<PolicyExtensionPoint>({
  id: 'crossplane-portal.policy',
});
