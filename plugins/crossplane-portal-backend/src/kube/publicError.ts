import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
  ServiceUnavailableError,
  toError,
} from '@backstage/errors';
import { RateLimitError } from '../model/errors';
import { KubeError, UnreachableError } from './KubeError';

/** Says what a cluster's error means to the caller. A 401 from the cluster, say, is not the caller's 401. */
export function publicError(thrown: unknown): Error {
  if (thrown instanceof UnreachableError)
    return new ServiceUnavailableError(thrown.message);
  if (!(thrown instanceof KubeError)) return toError(thrown);
  const { status, message } = thrown;
  if (status === 404) return new NotFoundError(message);
  if (status === 409) return new ConflictError(message);
  if (status === 429)
    return new RateLimitError(
      'The cluster is busy. Try again shortly.',
      thrown.details.retryAfterSeconds ?? 1,
    );
  if (status === 401)
    return new ServiceUnavailableError(
      "The cluster does not accept the portal's credentials",
    );
  if (thrown.refusedThePortal)
    return new ServiceUnavailableError(thrown.advice);
  if (status < 500)
    return new NotAllowedError(`The cluster refuses this: ${message}`);
  return new ServiceUnavailableError(`The cluster failed: ${message}`);
}
