import {
  sameValue,
  type JsonObject,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  machineryOf,
  machineryPath,
  withMachinery,
} from '../../model/machinery';
import type { LiveResource } from '../../model/resource';
import { existingResource } from '../authorize';
import { checkCompositionChoice } from '../compositionChoice';
import type { Intent, Planning } from '../Intent';
import { updateOf, type UpdatePlan } from '../Plan';
import { requireNotDeleting } from './requireNotDeleting';

export function planRevision(
  revision: string | null,
  resource: LiveResource,
  planning: Planning,
): UpdatePlan {
  requireNotDeleting(resource);
  const { shape } = resource.placement;
  const fields: JsonObject = revision
    ? {
        compositionUpdatePolicy: 'Manual',
        compositionRevisionRef: { name: revision },
      }
    : { compositionUpdatePolicy: 'Automatic' };
  if (revision)
    checkCompositionChoice(
      planning,
      'update',
      resource,
      withMachinery(shape, resource.spec, fields),
    );

  const path = ['spec', ...machineryPath(shape)];
  if (shape === 'modern' && !resource.spec.crossplane)
    return updateOf(resource, [{ path, value: fields }]);
  const live = machineryOf(shape, resource.spec);
  // Under the automatic policy the revision is Crossplane's own entry, which Git lacks, so a pin always names it.
  const unchanged = Object.entries(fields).every(([key, value]) =>
    sameValue(live[key], value),
  );
  return updateOf(
    resource,
    unchanged
      ? []
      : Object.entries(fields).map(([key, value]) => ({
          path: [...path, key],
          value,
        })),
  );
}

/** Pins a Composition revision, or with `null` follows the latest. */
export function revisionIntent(
  address: ResourceAddress,
  { uid, revision }: { uid?: string; revision: string | null },
): Intent {
  return {
    action: 'revision',
    authorize: existingResource(address, uid, 'update'),
    plan: (resource, planning) => planRevision(revision, resource, planning),
  };
}
