import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
  ServiceUnavailableError,
  toError,
} from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded, RateLimitError } from '../model/errors';
import { KubeError, UnreachableError } from './KubeError';

/** Says what a cluster's error means to the caller. A 401 from the cluster, say, is not the caller's 401. */
export function publicError(thrown: unknown): Error {
  if (thrown instanceof UnreachableError)
    return coded(ServiceUnavailableError, thrown.reasonToShow);
  if (!(thrown instanceof KubeError)) return toError(thrown);
  const { status, message } = thrown;
  if (status === 404) return coded(NotFoundError, thrown.reasonToShow);
  if (status === 409) return coded(ConflictError, thrown.reasonToShow);
  if (status === 429)
    return coded(
      RateLimitError,
      refusal('cluster-busy'),
      thrown.details.retryAfterSeconds ?? 1,
    );
  if (status === 401)
    return coded(
      ServiceUnavailableError,
      refusal('cluster-rejects-credentials'),
    );
  if (thrown.refusedThePortal)
    return coded(ServiceUnavailableError, thrown.reasonToShow);
  if (status < 500)
    return coded(NotAllowedError, refusal('cluster-refuses', { message }));
  return coded(ServiceUnavailableError, refusal('cluster-failed', { message }));
}
