/*
 * The two calls for scripts: applying a manifest, and waiting for a health.
 */
import { z } from 'zod';
import { dnsLabel } from './address';
import { appliedChange, dryRunResult, proposedChange } from './changes';
import { health } from './diagnosis';
import { changeId, remark } from './history';

export const applyQuery = z.strictObject({
  dryRun: z.stringbool().optional(),
  preview: z.stringbool().optional(),
  reason: remark,
  /** For a manifest that names none. */
  namespace: dnsLabel.optional(),
  /** Lets a destructive change through, as long as it is the one that was previewed. */
  previewId: z.string().max(64).optional(),
  /** Writes the manifest's masked values over those that the resource has. */
  replaceMasked: z.stringbool().optional(),
});
export type ApplyQuery = z.infer<typeof applyQuery>;

export const applyResult = z.union([
  /** `previewId` is given where the change is destructive. */
  dryRunResult.extend({ previewId: z.string().optional() }),
  appliedChange,
  proposedChange,
]);

/** Under the minute after which many proxies end a silent request. */
export const DEFAULT_WAIT_SECONDS = 50;
const MAX_WAIT_SECONDS = 1800;

export const waitGoal = z.enum([...health.options, 'deleted']);
export type WaitGoal = z.infer<typeof waitGoal>;

export const waitQuery = z.strictObject({
  /** Defaults to `ready`. */
  until: waitGoal.optional(),
  timeoutSeconds: z.coerce.number().min(1).max(MAX_WAIT_SECONDS).optional(),
  /** The one change that must have been applied. Without it, no change of the resource may be open. */
  change: changeId.optional(),
});
export type WaitQuery = z.infer<typeof waitQuery>;
