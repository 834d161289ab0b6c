import { z } from 'zod';

/** A policy that has something to say of a change, and does not refuse it. */
export const policyMatch = z.object({
  name: z.string(),
  /** `warn` or `approve`. A client should take any other as a warning too. */
  effect: z.string(),
  message: z.string(),
  /** With `approve`: the entity refs of those who may. */
  approvers: z.array(z.string()).optional(),
});
export type PolicyMatch = z.infer<typeof policyMatch>;
