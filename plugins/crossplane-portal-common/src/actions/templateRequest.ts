import { z } from 'zod';
import { PLUGIN_ID } from '../names';
import { replaceSecrets } from '../schema/secrets';
import {
  definedEntries,
  formatPath,
  ownProperty,
  type ValuePath,
} from '../schema/values';
import {
  createRequest,
  isJsonObject,
  REDACTED,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '../wire';

/**
 * The value of the template form field. Anyone may read a task's parameters, so
 * each password-like value in it is redacted, and travels as a task secret.
 */
export const templateRequest = createRequest
  .omit({ requestId: true })
  .partial()
  .extend({
    /** Set where something is redacted: the form field whose task secrets hold it. */
    secretsFrom: z.string().optional(),
  });
export type TemplateRequest = z.infer<typeof templateRequest>;

// The prefix keeps a request from naming any other secret of the task.
function secretName(field: string, path: ValuePath): string {
  return `${PLUGIN_ID}:${field}:${formatPath(path)}`;
}

/** Moves a request's password-like values into task secrets. */
export function hideSecrets(
  request: TemplateRequest,
  schema: JsonSchema,
  field: string,
): { request: TemplateRequest; secrets: Record<string, string> } {
  const secrets: Record<string, string> = {};
  function hide(value: string, path: ValuePath): string {
    secrets[secretName(field, path)] = value;
    return REDACTED;
  }
  const spec = replaceSecrets(
    schema,
    request.spec ?? {},
    (value, path) => value && hide(value, ['spec', ...path]),
  );
  const secretInputs = request.secretInputs?.map(({ path, value }) => ({
    path,
    value: hide(value, path),
  }));
  if (!Object.keys(secrets).length) return { request, secrets };
  return {
    request: {
      ...request,
      spec,
      ...(secretInputs && { secretInputs }),
      secretsFrom: field,
    },
    secrets,
  };
}

/** Puts them back. One whose secret is absent is named in `missing`, and is left out unless there is a `standIn`. */
export function restoreSecrets(
  { secretsFrom, ...request }: TemplateRequest,
  secrets: Record<string, string>,
  standIn?: string,
): { request: Omit<TemplateRequest, 'secretsFrom'>; missing: string[] } {
  const missing: string[] = [];
  if (secretsFrom === undefined) return { request, missing };
  const secretAt = (path: ValuePath) => {
    const value = ownProperty(secrets, secretName(secretsFrom, path));
    if (value === undefined) missing.push(formatPath(path));
    return value ?? standIn;
  };
  function restore(value: JsonValue, path: ValuePath): JsonValue[] {
    if (Array.isArray(value))
      return [value.flatMap((item, i) => restore(item, [...path, i]))];
    if (isJsonObject(value)) {
      const members = definedEntries(value).flatMap(([key, member]) =>
        restore(member, [...path, key]).map(restored => [key, restored]),
      );
      return [Object.fromEntries(members)];
    }
    const restored = value === REDACTED ? secretAt(path) : value;
    return restored === undefined ? [] : [restored];
  }
  const spec = restore(request.spec ?? {}, ['spec'])[0] as JsonObject;
  const secretInputs = request.secretInputs?.flatMap(({ path }) => {
    const value = secretAt(path);
    return value === undefined ? [] : [{ path, value }];
  });
  return {
    request: { ...request, spec, ...(secretInputs && { secretInputs }) },
    missing,
  };
}
