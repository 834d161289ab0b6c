/*
 * A secret input is a Secret reference for which the user may type the password itself. The form
 * holds that password in the spec, and the request carries it apart, so that it never reaches a
 * resource's spec.
 */

import {
  isJsonObject,
  valueAt,
  type FieldPath,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export const SECRET_INPUT = 'secret-input';

function withPasswordAt(
  schema: JsonSchema,
  [step, ...rest]: ValuePath,
): JsonSchema {
  if (step === undefined) {
    return {
      ...schema,
      type: undefined,
      format: 'password',
      'x-ui-widget': SECRET_INPUT,
    };
  }
  const properties = Object.entries(schema.properties ?? {}).map(
    ([key, child]) => [key, key === step ? withPasswordAt(child, rest) : child],
  );
  return { ...schema, properties: Object.fromEntries(properties) };
}

/**
 * Lets each Secret reference hold a password in place of the reference. It is then
 * validated, masked and kept out of drafts like any other, until it is sent.
 */
export function withSecretInputs(
  schema: JsonSchema,
  paths: FieldPath[],
): JsonSchema {
  return paths.reduce(
    (result, path) => withPasswordAt(result, path.slice(1)),
    schema,
  );
}

function withoutPath(node: JsonValue, [step, ...rest]: ValuePath): JsonValue {
  if (!isJsonObject(node)) return node;
  return Object.fromEntries(
    Object.entries(node)
      .filter(([key]) => key !== step || rest.length > 0)
      .map(([key, value]) => [
        key,
        key === step ? withoutPath(value, rest) : value,
      ]),
  );
}

/** Takes those passwords out of a spec again. */
export function splitSecretInputs(spec: JsonObject, paths: FieldPath[]) {
  const secretInputs = paths.flatMap(path => {
    const value = valueAt({ spec }, path);
    return typeof value === 'string' ? [{ path, value }] : [];
  });
  return {
    spec: secretInputs.reduce<JsonValue>(
      (rest, { path }) => withoutPath(rest, path.slice(1)),
      spec,
    ) as JsonObject,
    secretInputs: secretInputs.length > 0 ? secretInputs : undefined,
  };
}
