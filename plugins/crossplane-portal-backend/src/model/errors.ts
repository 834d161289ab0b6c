/*
 * The refusals that Backstage has no error class for. Any layer may throw them,
 * and the API turns them into replies, so a message must be fit for the caller
 * to read.
 */
import {
  ConflictError,
  CustomErrorBase,
  ServiceUnavailableError,
} from '@backstage/errors';
import {
  formatPath,
  refusal,
  UNCONFIRMED_ERROR,
  type FieldError,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** What an error carries beside its message. Backstage's error handler and ours both put it in the reply. */
type Coding = Pick<FieldError, 'code' | 'params'>;

/** An error of this class with a refusal's sentence, code and params. `rest` goes to its constructor. */
export function coded<Made extends Error, Rest extends unknown[]>(
  ErrorClass: new (message: string, ...rest: Rest) => Made,
  { message, ...coding }: Refusal,
  ...rest: Rest
): Made & Coding {
  return Object.assign(new ErrorClass(message, ...rest), coding);
}

/** For a cluster that the portal has not read: the problem that keeps it from that, or else that it is still at it. */
export function clusterUnavailable(
  problem: string | undefined,
  stillReading: Refusal,
): Error {
  return coded(
    ServiceUnavailableError,
    problem === undefined
      ? stillReading
      : refusal('cluster-problem', { problem }),
  );
}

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

/** All of the errors in one sentence. */
function summaryOf(fieldErrors: FieldError[]): Coding & { message: string } {
  if (fieldErrors.length !== 1)
    return refusal('fields-refused', {
      problems: fieldErrors.map(describe).join('; '),
    });
  const [{ path, ...problem }] = fieldErrors;
  return path.length
    ? refusal('field-refused', { field: formatPath(path), problem })
    : problem;
}

export class RefusedError extends StatusError {
  name = 'RefusedError';
  readonly status = 422;

  constructor(fieldErrors: FieldError[]) {
    const { message, ...coding } = summaryOf(fieldErrors.slice(0, 10));
    super(message, fieldErrors);
    Object.assign(this, coding);
  }
}

/** A taken name or a conflicting edit. */
export class FieldConflictError extends StatusError {
  name = 'ConflictError';
  readonly status = 409;

  constructor(fieldErrors: FieldError[]) {
    const { message, ...coding } = summaryOf(fieldErrors);
    super(message, fieldErrors);
    Object.assign(this, coding);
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

/** `curl --retry` tries this status again, so a wait can outlast a proxy's limit. */
export class WaitTimeoutError extends StatusError {
  name = 'WaitTimeoutError';
  readonly status = 408;
}

/** A call that the portal ends as it stops. That is no server error, so it stays out of their log. */
export class StoppingError extends StatusError {
  name = 'ServiceUnavailableError';
  readonly status = 503;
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
export function refuse(path: FieldError['path'], reason: Refusal): never {
  throw new RefusedError([{ path, ...reason }]);
}
