import { expect, test } from '@playwright/test';
import { inlineRefs, schemaBreaks } from './schema';

const text = { type: 'string' };
const object = (properties, required = []) => ({
  type: 'object',
  properties,
  required,
});
const listed = (...values) => ({ ...text, enum: values });
const either = (...anyOf) => ({ anyOf });
const event = name => object({ event: { ...text, const: name } }, ['event']);
const [optional, required] = [object({ a: text }), object({ a: text }, ['a'])];

/** The released schema, today's, and the directions in which that is a break. */
const CASES = {
  'a new description': [text, { ...text, description: 'A name' }, ''],
  'a new optional field': [object({}), optional, ''],
  'a new required field': [object({}), required, 'input'],
  'a field that became required': [optional, required, 'input'],
  'a field that became optional': [required, optional, 'output'],
  'a removed field': [optional, object({}), 'input output'],
  'another type': [text, { type: 'number' }, 'input output'],
  'a type for what had none': [{}, text, 'input'],
  'whole numbers only': [{ type: 'number' }, { type: 'integer' }, 'input'],
  'null too': [text, { type: ['string', 'null'] }, 'output'],
  'a lower limit': [{ maxLength: 9 }, { maxLength: 8 }, 'input'],
  'a higher limit': [{ maxItems: 8 }, { maxItems: 9 }, 'output'],
  'a first minimum': [{}, { minimum: 0 }, 'input'],
  'a first pattern': [text, { ...text, pattern: '^a' }, 'input'],
  'another pattern': [{ pattern: '^a' }, { pattern: '^b' }, 'input output'],
  'a new value': [listed('a'), listed('a', 'b'), ''],
  'a removed value': [listed('a', 'b'), listed('a'), 'input output'],
  'a list of values for free text': [text, listed('a'), 'input'],
  'refusing unknown fields': [
    optional,
    { ...optional, additionalProperties: false },
    'input',
  ],
  "a break in a list's items": [
    { items: optional },
    { items: required },
    'input',
  ],
  "a break in a map's values": [
    { additionalProperties: required },
    { additionalProperties: optional },
    'output',
  ],
  'reordered alternatives': [
    either(text, required),
    either(required, text),
    '',
  ],
  'a removed alternative': [either(text, required), text, 'input output'],
  'an alternative without a promised field': [
    required,
    either(required, object({})),
    'output',
  ],
  'an alternative with a new tag': [
    either(event('a'), event('b')),
    either(event('a'), event('b'), event('c')),
    '',
  ],
  'a changed tag': [
    either(event('a'), event('b')),
    either(event('a'), event('c')),
    'input output',
  ],
  'a secret made visible': [
    { visibility: 'secret' },
    { visibility: 'frontend' },
    'input output',
  ],
  'an unknown keyword': [text, { ...text, not: listed('a') }, 'input output'],
};

for (const [change, [released, today, broken]] of Object.entries(CASES)) {
  test(`${change} breaks ${broken || 'nothing'}`, () => {
    const directions = ['input', 'output'].filter(
      direction => schemaBreaks(released, today, direction, '').length,
    );
    expect(directions.join(' ')).toBe(broken);
  });
}

test('references are followed, and a cycle of them ends', () => {
  const tree = object({
    name: { $ref: '#/$defs/name' },
    parent: { $ref: '#' },
  });
  const { name, parent } = inlineRefs({
    ...tree,
    $defs: { name: text },
  }).properties;
  expect(name).toEqual(text);
  expect(parent.properties).toEqual({ name: text, parent: { $ref: '#' } });
});
