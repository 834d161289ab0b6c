import { serializeError } from '@backstage/errors';
import type { ErrorRequestHandler } from 'express';
import { RateLimitError, StatusError } from '../../model/errors';

/** Answers the errors that Backstage's own handler has no status or field for, in its format. */
export const errorReply: ErrorRequestHandler = (
  error: unknown,
  request,
  response,
  next,
) => {
  if (!(error instanceof StatusError) || response.headersSent) {
    next(error);
    return;
  }
  if (error instanceof RateLimitError)
    response.set('Retry-After', String(error.retryAfterSeconds));
  response.status(error.status).json({
    error: serializeError(error),
    request: { method: request.method, url: request.url },
    response: { statusCode: error.status },
    fieldErrors: error.fieldErrors,
  });
};
