import { z } from 'zod';
import { resourceAddress } from './address';
import { changedField, remark } from './history';
import { jsonObject } from './json';
import { resourceSummary } from './resources';

export const counterparts = z.object({
  items: z.array(
    resourceAddress.extend({
      environment: z.string(),
      /** Absent where there is none yet, and the caller may create it. */
      resource: resourceSummary.optional(),
    }),
  ),
  /** Why some may be missing. */
  warnings: z.array(z.string()),
});
export type Counterparts = z.infer<typeof counterparts>;

/** The counterpart, which is of the same offering and need not exist. */
export const targetQuery = z.strictObject(
  resourceAddress.omit({ offering: true }).shape,
);

/** `before` is the counterpart's value, and `after` the one that promoting would give it. */
export const difference = changedField.omit({ unknown: true }).extend({
  /** Why it is not carried over. Masked values are not even compared. `unknown`: the counterpart's schema has no such field. */
  withheld: z
    .enum(['masked', 'locked', 'immutable', 'hidden', 'unknown'])
    .optional(),
});
export type Difference = z.infer<typeof difference>;

export const comparison = z.object({
  /** The counterpart's. Absent where it does not exist. */
  uid: z.string().optional(),
  differences: z.array(difference),
  /** Where it does not exist: what a request for it starts from. */
  spec: jsonObject.optional(),
  /** Whether the caller may change the counterpart, or create it. */
  allowed: z.boolean(),
});
export type Comparison = z.infer<typeof comparison>;

export const promotionRequest = z.strictObject({
  uid: z.string().optional(),
  from: targetQuery,
  /** As the comparison gave them. If either side has moved since, nothing is changed. */
  differences: z
    .array(z.strictObject(changedField.omit({ unknown: true }).shape))
    .min(1)
    .max(1000),
  reason: remark,
});
export type PromotionRequest = z.infer<typeof promotionRequest>;
