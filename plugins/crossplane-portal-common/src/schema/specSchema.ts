import { MAX_DEPTH } from './limits';
import { definedEntries, valueAt } from './values';
import { isJsonObject, type JsonSchema, type JsonValue } from '../wire/json';

/** Returns a keyword's value if it has the shape that the keyword needs. */
type Reader = (value: JsonValue, depth: number) => unknown;

const ofType =
  (type: string): Reader =>
  value =>
    typeof value === type && value !== '' ? value : undefined;

const listOf =
  (read: Reader): Reader =>
  (value, depth) =>
    Array.isArray(value)
      ? value.map(item => read(item, depth)).filter(item => item !== undefined)
      : undefined;

const anything: Reader = value => value;
const child: Reader = (value, depth) =>
  isJsonObject(value) ? readSchema(value, depth + 1) : undefined;

function keywordReaders(): Map<string, [string, Reader]> {
  const groups: [string, Reader][] = [
    ['type title description format pattern', ofType('string')],
    ['x-kubernetes-list-type x-kubernetes-map-type', ofType('string')],
    ['minimum maximum multipleOf minLength maxLength', ofType('number')],
    ['minItems maxItems minProperties maxProperties', ofType('number')],
    ['nullable exclusiveMinimum exclusiveMaximum', ofType('boolean')],
    ['x-kubernetes-preserve-unknown-fields', ofType('boolean')],
    ['x-kubernetes-int-or-string', ofType('boolean')],
    ['x-kubernetes-embedded-resource', ofType('boolean')],
    ['required x-kubernetes-list-map-keys', listOf(ofType('string'))],
    ['default example', anything],
    ['enum', listOf(anything)],
    ['items not', child],
    ['oneOf anyOf allOf', listOf(child)],
    [
      'x-kubernetes-validations',
      listOf(rule =>
        typeof valueAt(rule, ['rule']) === 'string' ? rule : undefined,
      ),
    ],
    [
      'additionalProperties',
      (value, depth) =>
        typeof value === 'boolean' ? value : child(value, depth),
    ],
    [
      'properties',
      (value, depth) =>
        isJsonObject(value)
          ? Object.fromEntries(
              definedEntries(value).map(([k, v]) => [k, child(v, depth) ?? {}]),
            )
          : undefined,
    ],
  ];
  // Crossplane reads the schema with Go's JSON decoder, which ignores case.
  return new Map(
    groups.flatMap(([names, read]) =>
      names.split(' ').map(name => [name.toLowerCase(), [name, read]] as const),
    ) as [string, [string, Reader]][],
  );
}

let readers: ReturnType<typeof keywordReaders> | undefined;

function readSchema(node: unknown, depth: number): JsonSchema {
  if (!isJsonObject(node)) return {};
  if (depth > MAX_DEPTH)
    return { 'x-kubernetes-preserve-unknown-fields': true };
  readers ??= keywordReaders();
  const schema: Record<string, unknown> = {};
  for (const [key, value] of definedEntries(node)) {
    const [name, read] = key.startsWith('x-ui-')
      ? [key, anything]
      : (readers.get(key.toLowerCase()) ?? []);
    const kept = value === null ? undefined : read?.(value, depth);
    if (name && kept !== undefined) schema[name] = kept;
  }
  return schema as JsonSchema;
}

const KEPT_ON_SPEC = [
  'description',
  'oneOf',
  'properties',
  'required',
  'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-validations',
];

/**
 * The authored `spec` of an XRD version as it reaches the CRD, plus the `x-ui-*`
 * hints. Misspelt and malformed keywords are dropped, so any input gives a schema.
 * @public
 */
export function specSchemaOf(openAPIV3Schema: unknown): JsonSchema {
  const authored = isJsonObject(openAPIV3Schema)
    ? valueAt(openAPIV3Schema, ['properties', 'spec'])
    : undefined;
  const kept = Object.entries(readSchema(authored, 0)).filter(([keyword]) =>
    KEPT_ON_SPEC.includes(keyword),
  );
  return { type: 'object', properties: {}, ...Object.fromEntries(kept) };
}
