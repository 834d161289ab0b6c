import type { JsonSchema } from '../wire/json';
import { isOn } from './hints';
import { immutablePaths } from './immutable';
import { labelOf } from './labels';
import { isSensitive } from './sensitive';

/**
 * How a value is entered. `free` is a node whose schema sets no shape.
 * @public
 */
export type FieldKind =
  | 'object'
  | 'map'
  | 'array'
  | 'enum'
  | 'boolean'
  | 'number'
  | 'intOrString'
  | 'string'
  | 'free';

/**
 * One node of a schema, as a form sees it. What lies below it is worked out on
 * first use, so a huge schema costs only as much as is shown of it.
 * @public
 */
export interface Field {
  key: string;
  label: string;
  kind: FieldKind;
  schema: JsonSchema;
  /** The user must give a value: it is required, and has no default. */
  required: boolean;
  sensitive: boolean;
  immutable: boolean;
  hidden: boolean;
  advanced: boolean;
  widget?: string;
  /** An object's properties, in the order to show them. */
  children(): Field[];
  /** The items of an array or the values of a map. */
  element(): Field | undefined;
}

function kindOf(schema: JsonSchema): FieldKind {
  if (schema.enum?.length) return 'enum';
  if (schema['x-kubernetes-int-or-string']) return 'intOrString';
  if (schema.type === 'string' || schema.type === 'boolean') return schema.type;
  if (schema.type === 'integer' || schema.type === 'number') return 'number';
  if (schema.type === 'array') return schema.items ? 'array' : 'free';
  if (Object.keys(schema.properties ?? {}).length > 0) return 'object';
  if (typeof schema.additionalProperties === 'object') return 'map';
  return schema.type === 'object' && !acceptsOtherKeys(schema)
    ? 'object'
    : 'free';
}

/**
 * Whether an object takes keys of any shape beside its properties.
 * @public
 */
export function acceptsOtherKeys(schema: JsonSchema): boolean {
  return (
    !!schema['x-kubernetes-preserve-unknown-fields'] ||
    !!schema['x-kubernetes-embedded-resource'] ||
    schema.additionalProperties === true
  );
}

function orderOf({ schema }: Field): number {
  const order = Number.parseFloat(String(schema['x-ui-order']));
  return Number.isNaN(order) ? Number.MAX_VALUE : order;
}

const isSection = ({ kind }: Field) =>
  ['object', 'map', 'array', 'free'].includes(kind);

const inFormOrder = (a: Field, b: Field) =>
  orderOf(a) - orderOf(b) ||
  +b.required - +a.required ||
  +isSection(a) - +isSection(b);

function requiredKeys(schema: JsonSchema): string[] {
  return [
    ...(schema.required ?? []),
    ...(schema.allOf ?? []).flatMap(requiredKeys),
  ];
}

interface Inherited {
  parentKey?: string;
  required?: boolean;
  frozen?: string[][];
}

function fieldOf(key: string, schema: JsonSchema, from: Inherited): Field {
  const frozen = [...(from.frozen ?? []), ...immutablePaths(schema)];
  const required = !!from.required && schema.default === undefined;
  const widget = schema['x-ui-widget'];
  let children: Field[] | undefined;
  let element: Field | undefined;

  const childOf = ([name, child]: [string, JsonSchema]) =>
    fieldOf(name, child, {
      parentKey: key,
      required: requiredKeys(schema).includes(name),
      frozen: frozen.filter(path => path[0] === name).map(p => p.slice(1)),
    });

  return {
    key,
    label: schema.title ?? labelOf(key),
    kind: kindOf(schema),
    schema,
    required,
    sensitive:
      isSensitive(key, schema) ||
      (key === 'value' && isSensitive(from.parentKey ?? '', schema)),
    immutable: frozen.some(path => path.length === 0),
    // Hiding a field that must be filled in would make the form a dead end.
    hidden: isOn(schema['x-ui-hidden']) && !required,
    advanced: isOn(schema['x-ui-advanced']) && !required,
    widget: typeof widget === 'string' ? widget : undefined,
    children() {
      children ??= Object.entries(schema.properties ?? {})
        .map(childOf)
        .sort(inFormOrder);
      return children;
    },
    element() {
      const inner = schema.items ?? schema.additionalProperties;
      if (typeof inner === 'object') element ??= fieldOf(key, inner, {});
      return element;
    },
  };
}

/**
 * The field model of an offering's spec.
 * @public
 */
export function specField(schema: JsonSchema): Field {
  return { ...fieldOf('spec', schema, { required: true }), kind: 'object' };
}
