/*
 * Finds the `x-ui-*` hints whose name is right and whose value is not.
 */
import {
  choiceOf,
  isJsonObject,
  isLocked,
  referencedOffering,
  unitOf,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { didYouMean } from './likelyMeant';
import { mistakeIn, TEXT, type Scope } from './tryExpression';

export interface Surroundings {
  /** What the form that the field is in edits. */
  spec: JsonSchema;
  /** Whether a value must be given, since it is required and has no default. */
  required: boolean;
  /** Why an offering cannot be named from this one, if so. */
  problemOfTarget(offering: string): string | undefined;
}

const TEXTS: JsonSchema = { type: 'object', additionalProperties: TEXT };
const objectOf = (properties: Scope): JsonSchema => ({
  type: 'object',
  properties,
});

const CONTEXT: Scope = {
  name: { ...TEXT, example: 'example' },
  namespaceObject: objectOf({
    metadata: objectOf({ name: TEXT, labels: TEXTS, annotations: TEXTS }),
  }),
  owner: { ...TEXT, example: 'group:default/example' },
  environment: TEXT,
  user: { ...TEXT, example: 'user:default/example' },
};

type Check = (
  value: JsonValue,
  schema: JsonSchema,
  around: Surroundings,
) => string | false | undefined;

const flag: Check = value =>
  !['true', 'false'].includes(String(value)) && 'It must be true or false.';

const labels: Check = (value, schema) => {
  if (!schema.enum) return 'The field has no enum.';
  if (!isJsonObject(value)) return 'It must map each value to its title.';
  const values = schema.enum.map(String);
  for (const [key, entry] of Object.entries(value)) {
    if (!values.includes(key))
      return `The enum has no value ${key}.${didYouMean(key, values)}`;
    const known = ['title', 'description'];
    const odd = Object.keys(isJsonObject(entry) ? entry : {}).find(
      name => !known.includes(name),
    );
    if (odd) return `${key} has the key "${odd}".${didYouMean(odd, known)}`;
    const { title, description } = choiceOf(schema, key);
    if (!title && !description) return `${key} needs a title, as text.`;
  }
  return undefined;
};

const CHECKS: Record<string, Check> = {
  'x-ui-order': value =>
    Number.isNaN(Number.parseFloat(String(value))) && 'It must be a number.',
  'x-ui-hidden': flag,
  'x-ui-advanced': flag,
  'x-ui-widget': value => typeof value !== 'string' && 'It must be a name.',
  'x-ui-labels': labels,
  'x-ui-unit': (_, schema) => !unitOf(schema) && 'It must be text, such as GB.',
  'x-ui-reference'(_, schema, { problemOfTarget }) {
    if (schema.type !== 'string')
      return 'It belongs on a string, which in a list is its items.';
    const offering = referencedOffering(schema);
    return offering
      ? problemOfTarget(offering)
      : 'It must be {offering: <the name of an XRD>}.';
  },
  'x-ui-visible-when': (value, _, { spec, required }) =>
    (typeof value !== 'boolean' && mistakeIn(value, { spec }, 'boolean')) ||
    (required && 'A required field without a default is always shown.'),
  'x-ui-default'(value, schema) {
    const mistake = mistakeIn(value, CONTEXT, schema.type);
    return mistake && isLocked(schema)
      ? `${mistake} Since the field is locked, requests are refused.`
      : mistake;
  },
  'x-ui-locked': (value, schema, around) =>
    flag(value, schema, around) ||
    (String(value) === 'true' &&
      !isLocked(schema) &&
      'It needs an x-ui-default, and locks nothing without one.'),
};

export const HINTS = Object.keys(CHECKS);

/** A sentence for each hint of one node that will not do what its author meant. */
export function hintMistakes(
  schema: JsonSchema,
  around: Surroundings,
): { hint: string; mistake: string }[] {
  return HINTS.flatMap(hint => {
    const value = schema[hint as keyof JsonSchema] as JsonValue | undefined;
    const mistake = value !== undefined && CHECKS[hint](value, schema, around);
    return mistake ? { hint, mistake } : [];
  });
}
