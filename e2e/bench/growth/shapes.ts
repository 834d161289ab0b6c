import {
  JsonObject,
  JsonValue,
  REDACTED,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { range } from '../rig/objects';

/** One way in which a spec can be large. */
export interface Shape {
  name: string;
  /** The smaller of its two sizes. */
  n: number;
  spec(n: number): JsonObject;
  /** The spec as the portal shows it, where that differs. */
  shown?(n: number): JsonObject;
  /** What an edit sends. */
  edited(n: number): JsonObject;
  /** Where every write of it must be refused: on both routes, or in Git only. */
  refused?: 'always' | 'in Git';
}

const text = { type: 'string' };
const map = { type: 'object', additionalProperties: text };
const list = {
  type: 'array',
  items: {
    type: 'object',
    required: ['name'],
    properties: { name: text, value: text },
  },
};

export const SCHEMA = {
  type: 'object',
  properties: {
    tags: map,
    fewTags: { ...map, maxProperties: 20 },
    items: list,
    keyed: {
      ...list,
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
    },
    values: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  },
};

const tags = (n: number, value: string) =>
  Object.fromEntries(range(n).map(i => [`tag-${i}`, `${value}-${i}`]));
const items = (n: number, name: string) =>
  range(n).map(i => ({ name: `${name}_${i}_URL`, value: `value-${i}` }));
const passwords = (n: number, value?: string) =>
  range(n).map(i => ({
    name: `DB_${i}_PASSWORD`,
    value: value ?? `not-a-real-password-${i}`,
  }));
const nested = (depth: number, level: JsonObject) =>
  range(depth).reduce<JsonValue>(inner => ({ ...level, inner }), 'end');

export const SHAPES: Shape[] = [
  {
    name: 'map',
    n: 400,
    spec: n => ({ tags: tags(n, 'old') }),
    edited: n => ({ tags: tags(n, 'new') }),
  },
  {
    name: 'map where 20 keys are allowed',
    n: 400,
    spec: () => ({ fewTags: tags(1, 'old') }),
    edited: n => ({ fewTags: tags(n, 'new') }),
    refused: 'always',
  },
  {
    name: 'list',
    n: 200,
    spec: n => ({ items: items(n, 'OLD') }),
    edited: n => ({ items: items(n, 'NEW') }),
  },
  {
    name: 'keyed list',
    n: 200,
    spec: n => ({ keyed: items(n, 'OLD') }),
    edited: n => ({ keyed: items(n, 'OLD').reverse() }),
  },
  {
    name: 'list of passwords',
    n: 200,
    spec: n => ({ items: passwords(n) }),
    shown: n => ({ items: passwords(n, REDACTED) }),
    edited: n => ({ items: passwords(n, REDACTED).reverse() }),
    refused: 'in Git',
  },
  {
    name: 'nesting',
    n: 6,
    spec: n => ({ values: nested(n, tags(20, 'old')) }),
    edited: n => ({ values: nested(n, tags(20, 'new')) }),
  },
  {
    name: 'nesting past the limit',
    n: 200,
    spec: () => ({}),
    edited: n => ({ values: nested(n, {}) }),
    refused: 'always',
  },
];
