import type { z as Zod } from 'zod/v3';
import { formatPath } from '../schema/values';
import type { FieldError } from '../wire';

/**
 * The inputs of a request, for template actions and MCP tools alike. Both take
 * only the zod 3 that Backstage hands them.
 */
export function requestInputs(z: typeof Zod) {
  return z.object({
    cluster: z.string().describe('The name of the cluster'),
    offering: z
      .string()
      .describe(
        "The name of the offering's XRD, such as dbinstances.database.example.org",
      ),
    namespace: z
      .string()
      .optional()
      .describe('Left out for a cluster-scoped offering'),
    name: z
      .string()
      .describe(
        'The name of the resource: lower-case letters, digits and hyphens',
      ),
    spec: z
      .record(z.unknown())
      .describe(
        "Values for the offering's schema. Leave out fields whose defaults will do",
      ),
    version: z
      .string()
      .optional()
      .describe(
        'A served version of the XRD. Defaults to its referenceable one',
      ),
    composition: z
      .string()
      .optional()
      .describe('The name of a Composition, in place of the default one'),
    components: z
      .array(z.string())
      .optional()
      .describe('Refs of the catalog components that use it'),
    system: z
      .string()
      .optional()
      .describe('The ref of the catalog system that it is part of'),
    expiresAt: z
      .string()
      .optional()
      .describe('When it is due to go, such as 2030-01-31'),
    onExpiry: z
      .enum(['delete'])
      .optional()
      .describe(
        'Has it deleted at expiresAt. Otherwise its owners are only told',
      ),
    reason: z
      .string()
      .optional()
      .describe('Why, for the history and for whoever must approve it'),
  });
}

/** The inputs that run one of an offering's own actions. */
export function actionInputs(z: typeof Zod) {
  return requestInputs(z)
    .pick({ reason: true })
    .extend({
      action: z.string().describe("The action's name, such as rotate-password"),
      inputs: z
        .record(z.unknown())
        .optional()
        .describe("Values for the action's inputs, if it has any"),
    });
}

/** A refusal as plain text, for callers that have no fields to put the errors on. */
export function describeRefusal(
  message: string,
  fieldErrors: FieldError[],
): string {
  const lines = fieldErrors
    .filter(
      error =>
        !message.includes(error.message) ||
        !message.includes(formatPath(error.path)),
    )
    .map(error =>
      [formatPath(error.path), error.message].filter(Boolean).join(': '),
    );
  return [message, ...lines].join('\n');
}
