/*
 * The inputs that the actions share. The `...Schema` functions describe them to the scaffolder, in
 * the zod 3 that it hands over. The `...Of` functions then check them by the portal's own schemas,
 * and throw an error that a task's log can show.
 */

import { InputError } from '@backstage/errors';
import {
  createRequest,
  describeRefusal,
  NO_NAMESPACE,
  parseResourceKey,
  requestInputs,
  resourceAddress,
  restoreSecrets,
  templateNames,
  templateRequest,
  type CreateRequest,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ZodType } from 'zod';
import type { z as Zod } from 'zod/v3';

export function parseInput<T>(schema: ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input, {
    error: issue => (issue.input === undefined ? 'Required' : undefined),
  });
  if (result.success) return result.data;
  const errors = result.error.issues.map(({ path, message }) => ({
    path: path.map(String),
    message,
  }));
  throw new InputError(
    describeRefusal('The input of this step is not valid.', errors),
  );
}

export function requestSchema(z: typeof Zod) {
  return requestInputs(z)
    .partial()
    .extend({
      request: z
        .record(z.unknown())
        .optional()
        .describe(
          `The value of a ${templateNames.requestField} field. The other inputs win over it, but spec and components add to it`,
        ),
    });
}

export function requestOf(
  { request: form, ...given }: Zod.infer<ReturnType<typeof requestSchema>>,
  secrets: Record<string, string> = {},
): CreateRequest {
  const { request, missing } = restoreSecrets(
    parseInput(templateRequest, form ?? {}),
    secrets,
  );
  if (missing.length) {
    throw new InputError(
      `The task has no secret for ${missing.join(', ')}. Secrets are not kept for a retry, so start the template again.`,
    );
  }
  const components = [
    ...(request.components ?? []),
    ...(given.components ?? []),
  ];
  const overrides = Object.entries(given).filter(
    ([, value]) => value !== undefined,
  );
  return parseInput(createRequest, {
    ...request,
    ...Object.fromEntries(overrides),
    spec: { ...request.spec, ...given.spec },
    components: components.length ? [...new Set(components)] : undefined,
  });
}

export function addressSchema(z: typeof Zod) {
  return requestInputs(z)
    .pick({ cluster: true, offering: true, namespace: true, name: true })
    .partial()
    .extend({
      resource: z
        .string()
        .optional()
        .describe(
          `cluster/offering/namespace/name, as these actions and a ${templateNames.pickerField} field give it. It stands in for those four inputs`,
        ),
    });
}

export function addressOf(
  input: Zod.infer<ReturnType<typeof addressSchema>>,
): ResourceAddress {
  const { resource, cluster, offering, namespace, name } = input;
  if (resource === undefined) {
    return parseInput(resourceAddress, {
      cluster,
      offering,
      namespace: namespace ?? NO_NAMESPACE,
      name,
    });
  }
  if ([cluster, offering, namespace, name].some(part => part !== undefined)) {
    throw new InputError(
      'Give either resource, or cluster, offering, namespace and name, but not both.',
    );
  }
  const address = parseResourceKey(resource);
  if (!address)
    throw new InputError(
      `resource must be cluster/offering/namespace/name, not ${JSON.stringify(resource)}.`,
    );
  return address;
}

export function addressOfRequest({
  cluster,
  offering,
  namespace = NO_NAMESPACE,
  name,
}: CreateRequest): ResourceAddress {
  return { cluster, offering, namespace, name: name.trim() };
}

/** The key of a checkpoint. A step with `each` runs once for every item, and each needs its own. */
export function stepKey({
  request,
  ...given
}: Zod.infer<ReturnType<typeof requestSchema>>): string {
  const parts = ['cluster', 'offering', 'namespace', 'name'] as const;
  return parts.map(part => given[part] ?? request?.[part]).join('/');
}
