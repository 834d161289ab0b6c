import { loadConfigSchema } from '@backstage/config-loader';
import { globSync } from 'node:fs';
import { z } from 'zod';
import { repoPath } from '../system/paths';
import { code, page, prose, table } from './markdown';

/** What Backstage compiles a `config.d.ts` to. */
export interface KeySchema {
  type?: string | string[];
  description?: string;
  visibility?: string;
  enum?: unknown[];
  const?: unknown;
  anyOf?: KeySchema[];
  items?: KeySchema;
  properties?: Record<string, KeySchema>;
  additionalProperties?: KeySchema | boolean;
  required?: string[];
}

interface Key {
  path: string;
  schema: KeySchema;
  required: boolean;
}

/** Each package's schema for `crossplanePortal`, the backend's first. */
export async function loadConfigSchemas(): Promise<KeySchema[]> {
  const loaded = await loadConfigSchema({
    dependencies: [],
    packagePaths: globSync(repoPath('plugins/*/package.json')).sort(),
    excludePackageDependencies: true,
  });
  const size = (schema: KeySchema) =>
    Object.keys(schema.properties ?? {}).length;
  return z
    .object({ schemas: z.array(z.object({ value: z.custom<KeySchema>() })) })
    .parse(loaded.serialize())
    .schemas.flatMap(({ value }) => value.properties?.crossplanePortal ?? [])
    .sort((a, b) => size(b) - size(a));
}

function typeOf(schema: KeySchema): string {
  const { type, anyOf, items, additionalProperties: values } = schema;
  const choices = schema.enum ?? ('const' in schema && [schema.const]);
  if (choices) return choices.map(value => code(String(value))).join(', ');
  if (anyOf) return anyOf.map(typeOf).join(' or ');
  if (items) return `list of ${typeOf(items)}`;
  if (typeof values === 'object') return `map to ${typeOf(values)}`;
  return [type ?? 'any'].flat().join(' or ');
}

/** The keys directly below one. */
function keysIn(schema: KeySchema, path: string): Key[] {
  const { items, anyOf, additionalProperties: values } = schema;
  if (items) return keysIn(items, `${path}[]`);
  if (anyOf) return anyOf.flatMap(choice => keysIn(choice, path));
  if (typeof values === 'object') return keysIn(values, `${path}.<name>`);
  return Object.entries(schema.properties ?? {}).map(([name, member]) => ({
    path: path ? `${path}.${name}` : name,
    schema: member,
    required: !!schema.required?.includes(name),
  }));
}

/** A key may be declared by several packages, which must then say the same of it. */
function topKeysOf(schemas: KeySchema[]): Key[] {
  const keys = new Map<string, Key>();
  for (const key of schemas.flatMap(schema => keysIn(schema, ''))) {
    const known = keys.get(key.path) ?? key;
    if (JSON.stringify(known.schema) !== JSON.stringify(key.schema))
      throw new Error(
        `The config.d.ts files disagree about crossplanePortal.${key.path}.`,
      );
    keys.set(key.path, known);
  }
  return [...keys.values()];
}

function meaningOf({ path, schema, required }: Key): string {
  if (!schema.description)
    throw new Error(
      `crossplanePortal.${path} needs a doc comment in config.d.ts.`,
    );
  return [
    required && '**Required.**',
    schema.visibility === 'secret' && '**Secret.**',
    prose(schema.description),
  ]
    .filter(Boolean)
    .join(' ');
}

const keysBelow = ({ schema, path }: Key) => keysIn(schema, path);

/** A table of the plain keys, and then a section for each key that has keys of its own. */
function describe(keys: Key[], prefix: string, depth: number): string[] {
  const plain = keys.filter(key => !keysBelow(key).length);
  const rows = plain.map(key => [
    code(key.path.slice(prefix.length).replace(/^(\[])?\./, '')),
    typeOf(key.schema),
    meaningOf(key),
  ]);
  return [
    ...(rows.length ? [table(['Key', 'Type', 'Meaning'], rows)] : []),
    ...keys
      .filter(key => !plain.includes(key))
      .flatMap(key => [
        `${'#'.repeat(depth)} ${code(key.schema.items ? `${key.path}[]` : key.path)}`,
        meaningOf(key),
        ...describe(keysBelow(key), key.path, Math.min(depth + 1, 4)),
      ]),
  ];
}

export function configPage(schemas: KeySchema[]): string {
  return page('Config keys', "the packages' config.d.ts", [
    `These are all the keys under \`crossplanePortal\` in Backstage's config. [Configuration](../configuration.md) shows how
to start. \`[]\` marks a list of entries. A key is optional unless it says otherwise, and a required key inside an optional one
is needed only where that one is set.`,
    ...describe(topKeysOf(schemas), '', 2),
  ]);
}
