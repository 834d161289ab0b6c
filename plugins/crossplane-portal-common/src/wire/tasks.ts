import { z } from 'zod';
import { change } from './history';
import { resourceDetail, resourceSummary } from './resources';

/** How long a task may follow a resource after its grant was last renewed. */
export const TASK_GRANT_HOURS = 24;

export const taskId = z
  .string()
  .regex(/^[\w-]{1,100}$/, 'Not the id of a task');

/** All that a waiting template task learns. Without `summary`, the resource does not exist. */
export const taskProgress = resourceDetail
  .pick({ cause: true, progress: true })
  .partial()
  .extend({
    summary: resourceSummary.optional(),
    /** The change that was asked about, or else the latest that the task's user requested of the resource. */
    change: change.pick({ id: true, state: true, note: true }).optional(),
  });
export type TaskProgress = z.infer<typeof taskProgress>;
