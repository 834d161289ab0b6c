import { z } from 'zod';
import { fieldError, refusalCoding, type FieldError } from '../wire';

const errorBody = z.object({
  error: z.object({
    name: z.string(),
    message: z.string(),
    // An unexpected failure brings its library's own `code`, such as ECONNRESET or a number.
    code: z
      .string()
      .regex(/^[a-z][a-z0-9-]*$/)
      .optional()
      .catch(undefined),
    params: refusalCoding.params.catch(undefined),
  }),
  fieldErrors: z.array(fieldError).default([]),
});

/** A refusal or failure, as the backend reported it. @public */
export class PortalError extends Error {
  readonly status: number;
  /** Names the sentence in `message`, such as `no-such-cluster`. More may be added. */
  readonly code?: string;
  /** What that sentence was filled in with. */
  readonly params?: Record<string, string>;
  readonly fieldErrors: FieldError[];

  constructor(options: {
    name: string;
    message: string;
    status: number;
    code?: string;
    params?: Record<string, string>;
    fieldErrors?: FieldError[];
  }) {
    super(options.message);
    this.name = options.name;
    this.status = options.status;
    this.code = options.code;
    this.params = options.params;
    this.fieldErrors = options.fieldErrors ?? [];
  }

  static async fromResponse(response: Response): Promise<PortalError> {
    const { status, statusText } = response;
    const body = errorBody.safeParse(
      await response.json().catch(() => undefined),
    ).data;
    // A proxy in front of the backend answers in a format of its own.
    const error = body?.error ?? {
      name: 'ResponseError',
      message: `The portal answered ${status} ${statusText}`.trim(),
    };
    return new PortalError({
      ...error,
      status,
      fieldErrors: body?.fieldErrors,
    });
  }
}
