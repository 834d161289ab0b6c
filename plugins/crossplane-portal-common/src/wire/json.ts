import { z } from 'zod';

/** @public */
export type JsonValue =
  string | number | boolean | null | JsonValue[] | JsonObject;

/** @public */
export interface JsonObject {
  [key: string]: JsonValue;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Passes an object through untouched. `z.record` would copy it and drop a key
 * named `__proto__`, and users' specs must arrive as they were given.
 */
export const jsonObject = z
  .custom<JsonObject>(isJsonObject, 'Expected an object')
  .meta({ type: 'object' });

export const jsonValue = z.custom<JsonValue>(
  value => value !== undefined,
  'Expected a value',
);

/** A place in a request, such as `['spec', 'users', 0, 'name']`. */
export const fieldPath = z.array(z.union([z.string(), z.number()]));
export type FieldPath = z.infer<typeof fieldPath>;

/** What stands beside a refusal's English sentence, so that a client can tell it apart or translate it. */
export const refusalCoding = {
  /** Such as `name-taken`. More may be added. */
  code: z.string().optional(),
  /** What the sentence was filled in with. */
  params: z.record(z.string(), z.string()).optional(),
};

/** An empty `path` means the request as a whole. */
export const fieldError = z.object({
  path: fieldPath,
  message: z.string(),
  ...refusalCoding,
});
/** @public */
export type FieldError = z.infer<typeof fieldError>;

/**
 * A node of a CRD's OpenAPI schema, with the portal's `x-ui-*` hints.
 *
 * @public
 */
export interface JsonSchema {
  type?: string;
  title?: string;
  description?: string;
  default?: JsonValue;
  example?: JsonValue;
  enum?: JsonValue[];
  format?: string;
  nullable?: boolean;
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  items?: JsonSchema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  oneOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  not?: JsonSchema;
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-embedded-resource'?: boolean;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-validations'?: {
    rule: string;
    message?: string;
    fieldPath?: string;
  }[];
  /**
   * A number. Fields that have one come first, in ascending order. The rest follow with required fields first, and plain
   * fields before sections.
   */
  'x-ui-order'?: number;
  /**
   * `true` leaves the field out of the form, unless it is required and has no default. It can still be set in YAML, an
   * edit keeps its value, and it appears if it has an error.
   */
  'x-ui-hidden'?: boolean;
  /** `true` puts the field in a folded "Advanced" section, unless it is required and has no default. */
  'x-ui-advanced'?: boolean;
  /**
   * How the value is entered: `textarea`, `radio` (for an enum), `yaml`, `password`, `text` (for a name that only looks
   * like a password's), `secret` (kept in a new Secret), or a widget of your own. An unknown name is ignored. See docs/forms.md#your-own-widgets.
   */
  'x-ui-widget'?: string;
  /** For each value of an enum, a title or `{title, description}`. */
  'x-ui-labels'?: JsonValue;
  /** A number's unit, such as `GB`. */
  'x-ui-unit'?: JsonValue;
  /**
   * `{offering: NAME}` on a string makes it the name of a resource of that offering, chosen from a list. See
   * docs/offerings.md#references.
   */
  'x-ui-reference'?: JsonValue;
  /** CEL over `spec`. The field shows while it is true. See docs/offerings.md#conditional-fields. */
  'x-ui-visible-when'?: JsonValue;
  /**
   * CEL over the request's context, such as its team. The field follows it until the user types something else. See
   * docs/offerings.md#values-from-context.
   */
  'x-ui-default'?: JsonValue;
  /** With `x-ui-default`, `true` lets the field have no other value. See docs/offerings.md#values-from-context. */
  'x-ui-locked'?: JsonValue;
}

export const jsonSchema = z
  .custom<JsonSchema>(isJsonObject, 'Expected a schema')
  .meta({ type: 'object' });

/** The shape of every list that the API returns. */
export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    totalItems: z.number(),
    nextCursor: z.string().optional(),
  });
}
