import type { KeyObject } from 'node:crypto';
import {
  refusal,
  sameValue,
  type Difference,
  type PromotionRequest,
  type Refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { FieldConflictError, RefusedError } from '../../model/errors';
import { differencesOf } from '../../model/offering/comparison';
import type { LiveResource } from '../../model/resource';
import { comparedSpec } from '../../queries/counterparts';
import type { Intent } from '../Intent';
import { settingsIntent } from './settings';

const WITHHELD: Record<NonNullable<Difference['withheld']>, Refusal> = {
  masked: refusal('not-promoted-masked'),
  locked: refusal('not-promoted-locked'),
  immutable: refusal('not-promoted-immutable'),
  hidden: refusal('not-promoted-hidden'),
  unknown: refusal('not-promoted-unknown'),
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
        now?.withheld ? { path, ...WITHHELD[now.withheld] } : [],
      );
      if (withheld.length) throw new RefusedError(withheld);
      const moved = chosen
        .filter(({ field, now }) => !now || !sameValue(now.after, field.after))
        .map(({ field: { path } }) => ({
          path,
          ...refusal('comparison-outdated'),
        }));
      if (moved.length) throw new FieldConflictError(moved);
      return intent.plan(resource, planning);
    },
  };
}
