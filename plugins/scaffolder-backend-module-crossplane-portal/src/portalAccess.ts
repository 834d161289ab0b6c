import { InputError } from '@backstage/errors';
import type { ActionContext } from '@backstage/plugin-scaffolder-node';
import {
  describeRefusal,
  PortalError,
  type PageLinks,
  type PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** What every action needs of its context, whatever its inputs are. */
export type StepContext = Pick<
  ActionContext<{}>,
  | 'getInitiatorCredentials'
  | 'isDryRun'
  | 'logger'
  | 'secrets'
  | 'signal'
  | 'task'
>;

export interface PortalAccess {
  /** Acts as the user who started the task. */
  asInitiator(ctx: StepContext): PortalClient;
  /** Acts as the scaffolder itself, which may only follow what a task's user has granted it. */
  asService: PortalClient;
  links: PageLinks;
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof PortalError && statuses.includes(error.status);
}

/** A task shows only an error's text, so the text must say all of it. */
export function rethrowForTask(error: unknown): never {
  if (!(error instanceof PortalError)) throw error;
  if (error.fieldErrors.length)
    throw new InputError(describeRefusal(error.message, error.fieldErrors));
  if (error.status === 401) {
    error.message = `The sign-in of the user who started this task is no longer valid; retry the task. ${error.message}`;
  }
  throw error;
}
