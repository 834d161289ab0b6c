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
import { arrayAt, objectAt } from '../kubeObject';
import { hintMistakes, HINTS, type Surroundings } from './hintAdvice';
import { likelyMeant } from './likelyMeant';

const words = (text: string) => text.split(/\s+/);

const KEYWORDS =
  words(`type title description default example externalDocs enum format nullable pattern minLength maxLength
  minimum maximum exclusiveMinimum exclusiveMaximum multipleOf items minItems maxItems uniqueItems properties
  additionalProperties required minProperties maxProperties oneOf anyOf allOf not x-kubernetes-int-or-string
  x-kubernetes-preserve-unknown-fields x-kubernetes-embedded-resource x-kubernetes-list-type x-kubernetes-list-map-keys
  x-kubernetes-map-type x-kubernetes-validations`).concat(HINTS);

const NUMERIC = words(
  'minLength maxLength minimum maximum multipleOf minItems maxItems minProperties maxProperties',
);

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
  required?: boolean;
}

type TargetCheck = Surroundings['problemOfTarget'];

/** The released codes have none of their own for a hint or an annotation. */
export const withoutEffect = (message: string): XrdAdvice => ({
  code: 'unknown-keyword',
  message,
});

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
        ? nodesUnder({
            path: [...path, key],
            schema: child,
            named,
            required: arrayAt(schema, 'required').includes(key),
          })
        : [],
    ),
  ];
}

function fieldNameOf({ path }: SchemaNode): string {
  return formatPath(path).replaceAll('["*"]', '[*]') || 'the root';
}

function keywordAdvice(node: SchemaNode): XrdAdvice[] {
  const key = node.path.join('.');
  const kept = Object.hasOwn(KEPT, key) ? KEPT[key] : undefined;
  return Object.keys(node.schema).flatMap((keyword): XrdAdvice[] => {
    if (NUMERIC.includes(keyword) && typeof node.schema[keyword] === 'string')
      return [
        withoutEffect(
          `"${keyword}" on ${fieldNameOf(node)} must be a number, with no quotes or unit.`,
        ),
      ];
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
    const meant = likelyMeant(keyword, KEYWORDS);
    if (
      (meant?.toLowerCase() === keyword.toLowerCase() &&
        !HINTS.includes(meant)) ||
      (!meant && /^x-(?!kubernetes-|ui-)/.test(keyword))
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

function hintAdvice(
  node: SchemaNode,
  around: Omit<Surroundings, 'required'>,
): XrdAdvice[] {
  const { properties: _, items: __, ...own } = node.schema;
  if (!HINTS.some(hint => hint in own) || node.path[0] === 'status') return [];
  const { field = {} } =
    specSchemaOf({ properties: { spec: { properties: { field: own } } } })
      .properties ?? {};
  const required = !!node.required && field.default === undefined;
  const mistakes =
    node.path.length > 1
      ? hintMistakes(field, { ...around, required })
      : HINTS.filter(hint => hint in own).map(hint => ({
          hint,
          mistake: 'It belongs on a field.',
        }));
  return mistakes.map(({ hint, mistake }) =>
    withoutEffect(
      `"${hint}" on ${fieldNameOf(node)} has a mistake. ${mistake}`,
    ),
  );
}

/** `root` is a version's `openAPIV3Schema`. */
export function adviceOnSchema(
  root: JsonObject,
  problemOfTarget: TargetCheck,
): XrdAdvice[] {
  const spec = specSchemaOf(root);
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
    ...nodes.flatMap(node => hintAdvice(node, { spec, problemOfTarget })),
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

/** Likewise for the small form of an action. */
export function adviceOnInputs(
  action: string,
  inputs: JsonObject,
  problemOfTarget: TargetCheck,
): XrdAdvice[] {
  const nodes = nodesUnder({ path: ['inputs'], schema: inputs, named: false });
  const spec = specSchemaOf({ properties: { spec: inputs } });
  return [
    ...nodes.flatMap(defaultAdvice),
    ...nodes.flatMap(keywordAdvice),
    ...nodes.flatMap(node => hintAdvice(node, { spec, problemOfTarget })),
    ...nodes
      .filter(({ schema }) => 'x-ui-default' in schema)
      .map(node =>
        withoutEffect(
          `"x-ui-default" on ${fieldNameOf(node)} is ignored, since inputs take no values from context.`,
        ),
      ),
  ].map(advice => ({
    ...advice,
    message: `The action ${action}: ${advice.message}`,
  }));
}
