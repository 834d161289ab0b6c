import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type { JsonObject } from '@backstage/types';

/**
 * What one object says about itself. The portal works out a resource's health from the readings
 * of its whole tree.
 *
 * @public
 */
export interface HealthReading {
  /** `pending` is expected to pass by itself, while `error` needs someone to act. */
  state: 'ready' | 'pending' | 'error';
  /** Why, for those who may read the resource. The passwords of the spec are removed from it. */
  message?: string;
}

/**
 * How the objects of one kind report their health. It is asked before the built-in conventions.
 * The portal still detects by itself that an object is paused or being deleted, and an error
 * that Crossplane reports on a managed resource.
 *
 * @public
 */
export interface HealthConvention {
  /** The API group, without a version. The empty string is Kubernetes' core group. */
  group: string;
  /** The kind, as an object of it spells it, such as `Queue`. */
  kind: string;
  /**
   * Reads one object. It is called often, so it must be synchronous and quick,
   * and it must not change the object.
   *
   * If it throws, or returns something that is no reading, the object counts as `error`, with a
   * message that says that the convention failed.
   *
   * @param object - The whole Kubernetes object, also when a provider-kubernetes `Object` wraps it.
   * @returns The reading, or `undefined` to leave the object to the built-in conventions.
   */
  judge(object: JsonObject): HealthReading | undefined;
}

/**
 * Teaches the portal to read the health of further kinds.
 *
 * @public
 */
export interface HealthExtensionPoint {
  /** Adds a convention. A second one for the same group and kind stops the backend from starting. */
  addConvention(convention: HealthConvention): void;
}

/**
 * The {@link HealthExtensionPoint}, for a backend module of the plugin `crossplane-portal`.
 *
 * @public
 */
export const healthExtensionPoint = createExtensionPoint<HealthExtensionPoint>({
  id: 'crossplane-portal.health',
});
