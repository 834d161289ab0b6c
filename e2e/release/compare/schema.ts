import { isDeepStrictEqual } from 'node:util';

export interface Schema {
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  [keyword: string]: unknown;
}

/** An input must accept all that it did. An output must promise all that it did. */
export type Direction = 'input' | 'output';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
const FORMS = ['pattern', 'format'];
/** Any other keyword must stay as it is, so that one which is new to this file cannot hide a break. */
const UNDERSTOOD = new Set([
  ...[...LOWER_BOUNDS, ...UPPER_BOUNDS, ...FORMS, 'type', 'enum', 'const'],
  ...['properties', 'required', 'additionalProperties', 'propertyNames'],
  ...['items', '$schema', '$defs', 'definitions'],
  ...['title', 'description', 'examples', 'deprecated'],
]);

/** Replaces each `$ref` with what it points to, except inside itself. */
export function inlineRefs<Document>(root: Document): Document {
  function inline(node: unknown, entered: string[]): unknown {
    if (typeof node !== 'object' || node === null) return node;
    if (Array.isArray(node)) return node.map(item => inline(item, entered));
    const { $ref, ...siblings } = node as Schema;
    if (typeof $ref === 'string' && !entered.includes($ref)) {
      const target = $ref
        .split('/')
        .slice(1)
        .reduce(
          (parent, key) => parent[decodeURIComponent(key)] as Schema,
          root as Schema,
        );
      return inline({ ...target, ...siblings }, [...entered, $ref]);
    }
    return Object.fromEntries(
      Object.entries(node).map(([key, value]) => [key, inline(value, entered)]),
    );
  }
  return inline(root, []) as Document;
}

/** The alternatives of a schema, each with at most one type. */
function variantsOf({ anyOf, oneOf, ...shared }: Schema): Schema[] {
  const listed =
    anyOf ??
    oneOf ??
    (Array.isArray(shared.type) && shared.type.map(type => ({ type })));
  return listed
    ? listed.flatMap(variant => variantsOf({ ...shared, ...variant }))
    : [shared];
}

const valuesOf = (schema: Schema) =>
  'const' in schema ? [schema.const] : schema.enum;

/** The keywords by which `wide` refuses a value that `narrow` allows. */
function stricterKeywords(wide: Schema, narrow: Schema): string[] {
  const holdsType =
    !wide.type ||
    wide.type === narrow.type ||
    (wide.type === 'number' && narrow.type === 'integer');
  return [
    ...(holdsType ? [] : ['type']),
    ...LOWER_BOUNDS.filter(
      key => Number(wide[key] ?? -Infinity) > Number(narrow[key] ?? -Infinity),
    ),
    ...UPPER_BOUNDS.filter(
      key => Number(wide[key] ?? Infinity) < Number(narrow[key] ?? Infinity),
    ),
    ...FORMS.filter(key => key in wide && wide[key] !== narrow[key]),
  ];
}

function* keywordBreaks(old: Schema, now: Schema, direction: Direction) {
  const changed = [
    ...(direction === 'input'
      ? stricterKeywords(now, old)
      : stricterKeywords(old, now)),
    ...Object.keys({ ...old, ...now }).filter(
      key => !UNDERSTOOD.has(key) && !isDeepStrictEqual(old[key], now[key]),
    ),
  ];
  for (const key of changed)
    yield `${key} went from ${JSON.stringify(old[key])} to ${JSON.stringify(now[key])}`;

  const [oldValues, values] = [old, now].map(valuesOf);
  if (values && !oldValues && direction === 'input')
    yield 'takes only listed values now';
  for (const value of oldValues ?? [])
    if (values && !values.some(kept => isDeepStrictEqual(kept, value)))
      yield `lost the value ${JSON.stringify(value)}`;

  const isClosed = (schema: Schema) => schema.additionalProperties === false;
  if (direction === 'input' && isClosed(now) && !isClosed(old))
    yield 'refuses unknown fields now';
}

function* variantBreaks(
  old: Schema,
  now: Schema,
  direction: Direction,
  at: string,
): Generator<string> {
  for (const text of keywordBreaks(old, now, direction)) yield `${at}: ${text}`;

  for (const [name, field] of Object.entries(old.properties ?? {})) {
    const kept = now.properties?.[name];
    if (kept) yield* schemaBreaks(field, kept, direction, `${at}.${name}`);
    else yield `${at}.${name}: was removed`;
  }
  const [before, after] = [old.required ?? [], now.required ?? []];
  if (direction === 'input') {
    for (const name of after)
      if (!before.includes(name)) yield `${at}.${name}: is required now`;
  } else {
    for (const name of before)
      if (!after.includes(name) && now.properties?.[name])
        yield `${at}.${name}: is optional now`;
  }

  const inner = {
    items: '[]',
    additionalProperties: '.*',
    propertyNames: '{}',
  };
  for (const [key, step] of Object.entries(inner)) {
    const [from, to] = [old[key], now[key]];
    if ((!from && !to) || from === false || to === false) continue;
    const [was, is] = [from, to].map(part =>
      typeof part === 'object' ? (part as Schema) : {},
    );
    yield* schemaBreaks(was, is, direction, at + step);
  }
}

/** Whether a reader can tell a variant from all the released ones by a tag, as with the stream's events. */
function hasNewTag(variant: Schema, released: Schema[]): boolean {
  return Object.entries(variant.properties ?? {}).some(
    ([name, tag]) =>
      'const' in tag &&
      released.length > 1 &&
      released.every(
        ({ properties }) =>
          ![undefined, tag.const].includes(properties?.[name]?.const),
      ),
  );
}

const fewest = (candidates: string[][]) =>
  candidates.reduce((best, next) => (next.length < best.length ? next : best));

/** What a JSON Schema has lost since its release, a line for each loss. It takes schemas without `$ref`. */
export function schemaBreaks(
  released: Schema,
  today: Schema,
  direction: Direction,
  at: string,
): string[] {
  const [olds, nows] = [released, today].map(variantsOf);
  const table = olds.map(old =>
    nows.map(now => [...variantBreaks(old, now, direction, at)]),
  );
  const lost = table.flatMap(fewest);
  if (lost.length || direction === 'input') return lost;
  return nows.flatMap((now, column) =>
    hasNewTag(now, olds) ? [] : fewest(table.map(row => row[column])),
  );
}
