/*
 * Finds what makes an XRD a poor form. It reads the XRD as authored, since the
 * mistakes are in what Crossplane drops.
 */
import {
  formatPath,
  isJsonObject,
  specSchemaOf,
  validateSpec,
  type FieldPath,
  type JsonObject,
  type XrdAdvice,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { LIMIT_ANNOTATIONS, parseDuration } from './health/limits';
import { arrayAt, objectAt, stringAt } from './kubeObject';

const words = (text: string) => text.split(/\s+/);

const KEYWORDS =
  words(`type title description default example externalDocs enum format nullable pattern minLength maxLength
  minimum maximum exclusiveMinimum exclusiveMaximum multipleOf items minItems maxItems uniqueItems properties
  additionalProperties required minProperties maxProperties oneOf anyOf allOf not x-kubernetes-int-or-string
  x-kubernetes-preserve-unknown-fields x-kubernetes-embedded-resource x-kubernetes-list-type x-kubernetes-list-map-keys
  x-kubernetes-map-type x-kubernetes-validations x-ui-order x-ui-hidden x-ui-advanced x-ui-widget`);

/** What Crossplane copies from these nodes into the CRD. Deeper nodes are copied whole. */
const KEPT: Record<string, string[] | undefined> = {
  '': words('type properties required description x-kubernetes-validations'),
  spec: words(
    'type properties required description oneOf x-kubernetes-validations x-kubernetes-preserve-unknown-fields',
  ),
  status: words(
    'type properties required description oneOf x-kubernetes-validations',
  ),
  'metadata.name': words('type maxLength'),
};

const TOP_LEVEL = words('apiVersion kind metadata spec status');
const MAX_DEPTH = 64;
const SHOWN = 5;

interface SchemaNode {
  path: FieldPath;
  schema: JsonObject;
  /** A named field, as opposed to the items of a list or the values of a map. */
  named: boolean;
}

function nodesUnder(node: SchemaNode): SchemaNode[] {
  const { path, schema } = node;
  if (path.length > MAX_DEPTH) return [];
  const children = [
    ...Object.entries(objectAt(schema, 'properties')).map(([key, child]) => ({
      key,
      child,
      named: true,
    })),
    ...['items', 'additionalProperties'].map(keyword => ({
      key: '*',
      child: schema[keyword],
      named: false,
    })),
  ];
  return [
    node,
    ...children.flatMap(({ key, child, named }) =>
      isJsonObject(child)
        ? nodesUnder({ path: [...path, key], schema: child, named })
        : [],
    ),
  ];
}

function fieldNameOf({ path }: SchemaNode): string {
  return formatPath(path).replaceAll('["*"]', '[*]') || 'the root';
}

/** The keyword that differs by the fewest letters, whatever their order and case, if that is at most two. */
function likelyMeant(keyword: string): string | undefined {
  const distance = (known: string) => {
    const rest = [...known.toLowerCase()];
    const extra = [...keyword.toLowerCase()].filter(
      letter => !rest.includes(letter) || !rest.splice(rest.indexOf(letter), 1),
    );
    return extra.length + rest.length;
  };
  return KEYWORDS.filter(known => distance(known) <= 2).sort(
    (a, b) => distance(a) - distance(b),
  )[0];
}

function keywordAdvice(node: SchemaNode): XrdAdvice[] {
  const key = node.path.join('.');
  const kept = Object.hasOwn(KEPT, key) ? KEPT[key] : undefined;
  return Object.keys(node.schema).flatMap((keyword): XrdAdvice[] => {
    if (KEYWORDS.includes(keyword)) {
      const dropped =
        kept && !kept.includes(keyword) && !keyword.startsWith('x-ui-');
      return dropped
        ? [
            {
              code: 'dropped-keyword',
              message: `Crossplane drops "${keyword}" on ${fieldNameOf(node)}, so it has no effect.`,
            },
          ]
        : [];
    }
    // Crossplane reads keywords in any letter case, and other tools have vendor keywords of their own.
    const meant = likelyMeant(keyword);
    if (
      meant?.toLowerCase() === keyword.toLowerCase() ||
      (!meant && /^x-(?!kubernetes-)/.test(keyword))
    )
      return [];
    return [
      {
        code: 'unknown-keyword',
        message: `"${keyword}" on ${fieldNameOf(node)} is not a keyword and is ignored.${meant ? ` Did you mean "${meant}"?` : ''}`,
      },
    ];
  });
}

function defaultAdvice(node: SchemaNode): XrdAdvice[] {
  const { schema, path } = node;
  if (
    schema.default === undefined ||
    schema.default === null ||
    path.length < 2
  )
    return [];
  const [error] = validateSpec(
    specSchemaOf({ properties: { spec: { properties: { default: schema } } } }),
    { default: schema.default },
  );
  const inside = formatPath(error?.path.slice(2) ?? []);
  return error
    ? [
        {
          code: 'invalid-default',
          message: `The default of ${fieldNameOf(node)} breaks its own schema. ${inside && `${inside}: `}${error.message}`,
        },
      ]
    : [];
}

function adviceOnSchema(root: JsonObject): XrdAdvice[] {
  const nodes = nodesUnder({ path: [], schema: root, named: false });
  const bare = nodes.filter(
    ({ path, schema, named }) =>
      named &&
      path[0] === 'spec' &&
      path.length > 1 &&
      !schema.description &&
      !schema['x-ui-hidden'],
  );
  const more = bare.length > SHOWN ? ` and ${bare.length - SHOWN} more` : '';
  return [
    ...nodes.flatMap(defaultAdvice),
    ...nodes.flatMap(keywordAdvice),
    ...Object.keys(objectAt(root, 'properties'))
      .filter(key => !TOP_LEVEL.includes(key))
      .map(key => ({
        code: 'dropped-keyword' as const,
        message: `Crossplane drops the top-level field "${key}". Move it under spec or status.`,
      })),
    ...(bare.length
      ? [
          {
            code: 'missing-description' as const,
            message: `The form has no help for ${bare.slice(0, SHOWN).map(fieldNameOf).join(', ')}${more}. Add a description.`,
          },
        ]
      : []),
  ];
}

function limitAdvice(xrd: JsonObject): XrdAdvice[] {
  return Object.values(LIMIT_ANNOTATIONS).flatMap(name => {
    const text = stringAt(xrd, 'metadata', 'annotations', name);
    return text && !parseDuration(text)
      ? {
          // The released codes have none for an annotation.
          code: 'unknown-keyword',
          message: `The annotation ${name} is ignored, since it is not a duration such as 90s, 45m, 1h30m or 2d.`,
        }
      : [];
  });
}

/** What makes an XRD's served versions poor forms, and what of its annotations is ignored. */
export function adviceOn(xrd: JsonObject): XrdAdvice[] {
  const onForms = arrayAt(xrd, 'spec', 'versions')
    .filter(version => objectAt(version).served === true)
    .flatMap(version =>
      adviceOnSchema(objectAt(version, 'schema', 'openAPIV3Schema')).map(
        advice => ({ ...advice, version: stringAt(version, 'name') }),
      ),
    );
  return [...limitAdvice(xrd), ...onForms];
}
