import { specSchemaOf } from './specSchema';
import { validateSpec, withDefaults, withRequiredObjects } from '.';
import {
  fillIn,
  refusalSentences,
  reword,
  type RefusalCode,
} from '../refusals';

const schemaOf = spec => specSchemaOf({ properties: { spec } });
const errorsOf = (field, value) =>
  validateSpec(schemaOf({ properties: { field } }), { field: value });
const text = { type: 'string' };
const backup = {
  type: 'object',
  required: ['bucket'],
  properties: { bucket: text, enabled: { type: 'boolean', default: true } },
};

const inEnglish = (code: RefusalCode, values: Record<string, string>) =>
  fillIn(refusalSentences[code], values);

describe('validateSpec', () => {
  it.each([
    [{ type: 'integer', minimum: 40, maximum: 500 }, 500, 600, /at most 500/],
    [{ type: 'integer' }, 0, '100 GB', /whole number/],
    [{ type: 'integer' }, 2 ** 53 - 1, '9007199254740993', /kept exactly/],
    [{ type: 'number' }, 1.5, '1,5', /such as 1.5/],
    [{ type: 'number', multipleOf: 0.1 }, 0.3, 0.35, /multiple/],
    [{ type: 'number', minimum: 0, exclusiveMinimum: true }, 1, 0, /more than/],
    [
      { ...text, pattern: '^((?i)mon|tues)day$' },
      'MONday',
      'monDAY',
      /pattern/,
    ],
    [{ ...text, maxLength: 1 }, '😀', 'ab', /at most 1 character\./],
    [{ ...text, format: 'cidr' }, '010.0.0.0/8', '10.0.0.1', /CIDR/],
    [{ ...text, format: 'date' }, '2028-02-29', '2027-02-29', /a date/],
    [{ ...text, format: 'ipv6' }, '::ffff:1.2.3.4', '1::2::3', /IPv6/],
    [text, '', 1.2, /in quotes/],
    [{ type: 'integer', enum: [1, 3] }, 3, 2, /one of 1, 3/],
    [{ 'x-kubernetes-int-or-string': true }, '80%', 1.5, /number or text/],
    [{ type: 'array', items: text }, ['a', '', 'a'], [null], /text/],
    [
      { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
      ['a', 'b'],
      ['a', 'a'],
      /same as item 1/,
    ],
    [{ ...text, not: { enum: ['root'] } }, 'app', 'root', /not fit/],
    [{ ...text, allOf: [{ minLength: 2 }] }, 'ab', 'a', /at least 2/],
    [
      { ...text, anyOf: [{ pattern: '^a' }, { pattern: '^b' }] },
      'b',
      'c',
      /at least one/,
    ],
    [{ type: 'object' }, {}, { constructor: 1 }, /no such field/],
    [backup, null, {}, /Required/],
  ])('under %j takes %j and refuses %j', (field, good, bad, message) => {
    expect(errorsOf(field, good)).toEqual([]);
    const errors = errorsOf(field, bad);
    expect(errors).toEqual([
      {
        path: expect.any(Array),
        message: expect.stringMatching(message),
        code: expect.any(String),
        params: errors[0].params,
      },
    ]);
    expect(reword({ ...errors[0], message: '' }, inEnglish)).toBe(
      errors[0].message,
    );
  });

  it('counts a defaulted key in the identity of a map list', () => {
    const ports = {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['protocol'],
      items: { properties: { protocol: { ...text, default: 'TCP' } } },
    };
    expect(errorsOf(ports, [{}, { protocol: 'TCP' }])).toMatchObject([
      { path: ['spec', 'field', 1, 'protocol'] },
    ]);
  });

  it('enforces required and oneOf on spec, and not what Crossplane drops', () => {
    const schema = schemaOf({
      properties: { a: text, b: text, constructor: text },
      required: ['constructor', 'writeConnectionSecretToRef'],
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
      not: { required: ['a'] },
    });
    expect(validateSpec(schema, {})).toEqual([
      { path: ['spec', 'constructor'], message: 'Required.', code: 'required' },
      {
        path: ['spec'],
        message: 'Set exactly one of: A; B.',
        code: 'set-exactly-one',
        params: { fields: 'A; B' },
      },
    ]);
    expect(validateSpec(schema, { a: '', constructor: '' })).toEqual([]);
  });

  it('never quotes a value', () => {
    const field = { ...text, oneOf: [{ pattern: '^a' }], minLength: 20 };
    const errors = errorsOf(field, 'hunter2');
    expect(errors).toHaveLength(2);
    expect(JSON.stringify(errors)).not.toContain('hunter2');
  });

  it('lets an edit keep a value that it did not change', () => {
    const password = { ...text, minLength: 20 };
    const schema = schemaOf({ properties: { password, backup } });
    const base = { password: '[redacted]' };
    expect(validateSpec(schema, base, base)).toEqual([]);
    expect(
      validateSpec(schema, { password: 'short', backup: {} }, base),
    ).toHaveLength(2);
  });
});

describe('defaults', () => {
  it('apply only inside objects that exist', () => {
    const schema = schemaOf({ properties: { backup } });
    expect(withDefaults(schema, {})).toEqual({});
    expect(withDefaults(schema, { backup: { enabled: null } })).toEqual({
      backup: { enabled: true },
    });
  });

  it('need an empty object only where one is required', () => {
    const schema = schemaOf({
      required: ['a', 'c'],
      properties: { a: backup, b: backup, c: { ...backup, default: {} } },
    });
    expect(withRequiredObjects(schema, {})).toEqual({ a: {} });
  });
});

it.each([
  undefined,
  7,
  {},
  { properties: { spec: { properties: [], required: 1 } } },
])('reads the schema %j as an empty spec', input => {
  expect(specSchemaOf(input)).toEqual({ type: 'object', properties: {} });
});
