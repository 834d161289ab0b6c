import type { KeyObject } from 'node:crypto';
import {
  sameValue,
  type Difference,
  type PromotionRequest,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { FieldConflictError, RefusedError } from '../../model/errors';
import { differencesOf } from '../../model/offering/comparison';
import type { LiveResource } from '../../model/resource';
import { comparedSpec } from '../../queries/counterparts';
import type { Intent } from '../Intent';
import { settingsIntent } from './settings';

const WITHHELD: Record<NonNullable<Difference['withheld']>, string> = {
  masked: 'A masked value is not carried over.',
  locked: 'A locked field is not carried over.',
  immutable: 'A field that cannot be changed is not carried over.',
  hidden: 'A field that the form hides is not carried over.',
  unknown: 'The offering has no such field here.',
};

/** Gives a resource chosen settings of its counterpart's, if both still are as they were compared. */
export function promoteIntent(
  address: ResourceAddress,
  { uid, differences: fields }: PromotionRequest,
  source: LiveResource,
  maskKey: KeyObject,
): Intent {
  const action = 'edit';
  const intent = settingsIntent(address, { uid, action, fields }, maskKey);
  return {
    ...intent,
    plan(resource, planning) {
      const current = differencesOf(resource.placement.schema, {
        source: comparedSpec(source),
        counterpart: comparedSpec(resource),
      });
      const chosen = fields.map(field => ({
        field,
        now: current.find(({ path }) => sameValue(path, field.path)),
      }));
      const withheld = chosen.flatMap(({ field: { path }, now }) =>
        now?.withheld ? { path, message: WITHHELD[now.withheld] } : [],
      );
      if (withheld.length) throw new RefusedError(withheld);
      const moved = chosen
        .filter(({ field, now }) => !now || !sameValue(now.after, field.after))
        .map(({ field: { path } }) => ({
          path,
          message: 'This is not how the two differ now. Compare them again.',
        }));
      if (moved.length) throw new FieldConflictError(moved);
      return intent.plan(resource, planning);
    },
  };
}
