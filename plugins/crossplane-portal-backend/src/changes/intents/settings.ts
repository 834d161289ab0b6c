import type { KeyObject } from 'node:crypto';
import {
  annotations,
  refusal,
  sameValue,
  valueAt,
  type Change,
  type ChangedField,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { annotationEdits, applyEdits, overlap } from '../../model/edits';
import { FieldConflictError } from '../../model/errors';
import { expiryIn } from '../../model/expiry';
import { machineryFieldPath, settingsOf } from '../../model/history/settings';
import { objectAt } from '../../model/kubeObject';
import { shownSpec, type LiveResource } from '../../model/resource';
import { existingResource } from '../authorize';
import type { Intent, Planning } from '../Intent';
import { updateOf, type UpdatePlan } from '../Plan';
import { planEdit } from './edit';
import { checkExpiry } from './expiry';

function planSpec(
  fields: ChangedField[],
  resource: LiveResource,
  planning: Planning,
  maskKey: KeyObject,
): UpdatePlan {
  const [composition, revision] = [
    'compositionRef',
    'compositionRevisionRef',
  ].map(key => machineryFieldPath(resource.placement, key));
  // Crossplane fills both in, and without the first an XR could be composed anew.
  const edits = fields
    .map(({ path, after }) => ({ path, value: after }))
    .filter(
      ({ path, value }) =>
        value !== undefined ||
        ![composition, revision].some(kept => sameValue(kept, path)),
    );
  if (!edits.length) return updateOf(resource, []);
  const base = shownSpec(resource);
  const spec = objectAt(applyEdits({ spec: base }, edits), 'spec');
  const request = { uid: resource.summary.uid, base, spec };
  const plan = planEdit(request, resource, planning, maskKey);
  // Git lacks a revision that Crossplane chose, so a pin always names it.
  const pins = edits.filter(
    ({ path }) =>
      overlap(path, revision) &&
      !plan.edits.some(edit => overlap(edit.path, path)),
  );
  return { ...plan, edits: [...plan.edits, ...pins] };
}

/**
 * Takes settings from their `before` to their `after`, and refuses if any is no longer at its
 * `before`. An undo is this, and so is an update that goes on once it is approved.
 */
export function settingsIntent(
  address: ResourceAddress,
  wanted: Pick<Change, 'uid' | 'action' | 'offeringAction'> & {
    fields: ChangedField[];
  },
  maskKey: KeyObject,
): Intent {
  const { uid, action, offeringAction, fields } = wanted;
  return {
    action,
    authorize: existingResource(address, uid, 'update'),
    plan(resource, planning) {
      const { object, placement, summary } = resource;
      const live = settingsOf(placement, object.json);
      const moved = fields.filter(
        ({ path, before }) => !sameValue(valueAt(live, path), before),
      );
      if (moved.length)
        throw new FieldConflictError(
          moved.map(({ path }) => ({
            path,
            ...refusal('changed-since'),
          })),
        );

      const inSpec = fields.filter(({ path }) => path[0] === 'spec');
      const plan = planSpec(inSpec, resource, planning, maskKey);
      const notes = Object.fromEntries(
        fields
          .filter(field => !inSpec.includes(field))
          .map(({ path, after }) => [path[2], after?.toString()]),
      );
      const all = { ...object.metadata.annotations, ...notes };
      const { expiresAt = null, onExpiry } = expiryIn(key => all[key]);
      const isDated = [annotations.expiresAt, annotations.onExpiry].some(
        key => key in notes,
      );
      return {
        ...plan,
        offeringAction,
        edits: [...plan.edits, ...annotationEdits(object, notes)],
        warnings: isDated
          ? checkExpiry(planning, address, summary, {
              expiresAt,
              onExpiry: (expiresAt && onExpiry) || null,
            })
          : [],
      };
    },
  };
}
