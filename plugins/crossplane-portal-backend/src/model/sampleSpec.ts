import {
  REDACTED,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/**
 * The least that a schema requires, or with `optional` every field, to try an expression on before
 * any resource exists. Where no value is sure to be allowed, it has the mask, on which an expression neither succeeds nor fails.
 */
export function sampleOf(
  schema: JsonSchema,
  options: { optional?: boolean } = {},
): JsonValue {
  const given = schema.default ?? schema.enum?.[0] ?? schema.example;
  if (given !== undefined) return given;
  if (schema.type === 'boolean') return false;
  if (schema.type === 'integer' || schema.type === 'number')
    return schema.minimum === undefined
      ? (schema.maximum ?? 1)
      : schema.minimum + (schema.exclusiveMinimum ? 1 : 0);
  if (schema.type === 'array') return [sampleOf(schema.items ?? {}, options)];
  if (schema.type !== 'object') return REDACTED;
  return Object.fromEntries(
    Object.entries(schema.properties ?? {})
      .filter(([key]) => options.optional || schema.required?.includes(key))
      .map(([key, member]) => [key, sampleOf(member, options)]),
  );
}
