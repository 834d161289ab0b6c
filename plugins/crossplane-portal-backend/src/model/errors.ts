/*
 * The refusals that Backstage has no error class for. Any layer may throw them,
 * and the API turns them into replies, so a message must be fit for the caller
 * to read.
 */
import { ConflictError, CustomErrorBase } from '@backstage/errors';
import {
  formatPath,
  UNCONFIRMED_ERROR,
  type FieldError,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** An error with an HTTP status that `@backstage/errors` has no class for, or with field errors. */
export abstract class StatusError extends CustomErrorBase {
  abstract readonly status: number;

  constructor(
    message: string,
    readonly fieldErrors?: FieldError[],
  ) {
    super(message);
  }
}

function describe({ path, message }: FieldError): string {
  return path.length ? `${formatPath(path)}: ${message}` : message;
}

export class RefusedError extends StatusError {
  name = 'RefusedError';
  readonly status = 422;

  constructor(fieldErrors: FieldError[]) {
    super(fieldErrors.slice(0, 10).map(describe).join('; '), fieldErrors);
  }
}

/** A taken name or a conflicting edit. */
export class FieldConflictError extends StatusError {
  name = 'ConflictError';
  readonly status = 409;

  constructor(fieldErrors: FieldError[]) {
    super(fieldErrors.map(describe).join('; '), fieldErrors);
  }
}

/** What a stored change was asked or approved for no longer holds. */
export class OutdatedError extends ConflictError {}

/** A change would delete parts of a resource that has deletion protection. */
export class ProtectedError extends ConflictError {}

/** Something else is at work on the resource, so trying again may help. */
export class BusyError extends ConflictError {}

/** A write was sent and no verdict came back, so it may or may not have been carried out. */
export class UnconfirmedError extends StatusError {
  name = UNCONFIRMED_ERROR;
  readonly status = 503;
}

/** Nobody gets this reply. Its status keeps it out of the log of server errors. */
export class CallerLeftError extends StatusError {
  name = 'CallerLeftError';
  readonly status = 499;

  constructor() {
    super('The caller left before the reply');
  }
}

export class TooLargeError extends StatusError {
  name = 'PayloadTooLargeError';
  readonly status = 413;
}

export class RateLimitError extends StatusError {
  name = 'TooManyRequestsError';
  readonly status = 429;

  constructor(
    message: string,
    readonly retryAfterSeconds: number,
  ) {
    super(message);
  }
}

/** Refuses a request because of one field. */
export function refuse(path: FieldError['path'], message: string): never {
  throw new RefusedError([{ path, message }]);
}
