import { adviceOn } from './xrdAdvice';

function advise(spec, root = {}) {
  const openAPIV3Schema = {
    type: 'object',
    properties: { spec: { type: 'object', ...spec } },
    ...root,
  };
  return adviceOn({
    spec: {
      versions: [{ name: 'v1', served: true, schema: { openAPIV3Schema } }],
    },
  }).map(({ code, message }) => `${code}: ${message}`);
}
const field = schema => ({
  properties: { size: { type: 'integer', description: 'In GB.', ...schema } },
});

describe('adviceOn', () => {
  it("has nothing to say of a good schema, of other tools' keywords, or of fields named like keywords", () => {
    expect(
      advise(
        field({
          default: 5,
          minimum: 1,
          'x-ui-order': 1,
          'x-acme-colour': 'red',
          MaxLength: 3,
        }),
      ),
    ).toEqual([]);
    expect(
      advise({
        properties: {
          constructor: { type: 'string', description: 'A field.' },
          requried: { type: 'string', description: 'Too.' },
        },
      }),
    ).toEqual([]);
  });

  it.each([
    [
      field({ minimun: 1 }),
      'unknown-keyword: "minimun" on spec.size is not a keyword and is ignored. Did you mean "minimum"?',
    ],
    [
      field({ 'x-ui-ordr': 1 }),
      'unknown-keyword: "x-ui-ordr" on spec.size is not a keyword and is ignored. Did you mean "x-ui-order"?',
    ],
    [
      field({ maximum: '500' }),
      'unknown-keyword: "maximum" on spec.size must be a number, with no quotes or unit.',
    ],
    [
      { anyOf: [] },
      'dropped-keyword: Crossplane drops "anyOf" on spec, so it has no effect.',
    ],
    [
      field({ default: 0, minimum: 1 }),
      'invalid-default: The default of spec.size breaks its own schema. Must be at least 1.',
    ],
    [
      {
        properties: {
          users: {
            type: 'array',
            description: 'Logins.',
            items: { type: 'object', properties: { name: { type: 'string' } } },
          },
        },
      },
      'missing-description: The form has no help for spec.users[*].name. Add a description.',
    ],
  ])('finds the flaw of %j', (spec, advice) => {
    expect(advise(spec)).toEqual([advice]);
  });

  it('finds a field outside spec and status', () => {
    expect(advise({}, { properties: { size: { type: 'integer' } } })).toEqual([
      expect.stringContaining('drops the top-level field "size"'),
    ]);
  });
});

describe('advice on hints', () => {
  it.each([
    [{ 'x-ui-visibleWhen': 'true' }, 'Did you mean "x-ui-visible-when"?'],
    [{ 'x-ui-Unit': 'GB' }, 'Did you mean "x-ui-unit"?'],
    [{ 'x-ui-placeholder': 'a' }, 'is not a keyword'],
    [{ 'x-ui-unit': 5 }, 'It must be text'],
    [{ 'x-ui-hidden': 'yes please' }, 'It must be true or false.'],
    [{ 'x-ui-labels': { 1: 'One' } }, 'The field has no enum.'],
    [{ enum: [1], 'x-ui-labels': { 2: 'Two' } }, 'The enum has no value 2.'],
    [{ enum: [1], 'x-ui-labels': { 1: { titel: 'One' } } }, '"title"?'],
    [{ 'x-ui-reference': { offering: 'a.io' } }, 'It belongs on a string'],
    [{ type: 'string', 'x-ui-reference': 'a.io' }, 'It must be {offering'],
    [
      { type: 'string', 'x-ui-reference': { offering: 'a.io' } },
      'no offering named a.io',
    ],
    [{ 'x-ui-visible-when': 'spec.size >' }, 'It cannot be read'],
    [
      { 'x-ui-visible-when': 'spec.sise > 1' },
      'no field spec.sise. Did you mean "size"?',
    ],
    [{ 'x-ui-visible-when': 'spec.size' }, 'where boolean is needed'],
    [{ 'x-ui-visible-when': "spec.size > 'a'" }, 'It fails'],
    [{ 'x-ui-default': 'team' }, 'no variable named team'],
    [{ 'x-ui-default': 'owner' }, 'where integer is needed'],
    [
      { 'x-ui-default': 'size(namespaceObject.labels)' },
      'no field namespaceObject.labels',
    ],
    [{ 'x-ui-default': '(', 'x-ui-locked': true }, 'requests are refused'],
    [{ 'x-ui-locked': true }, 'locks nothing without one'],
  ])('names the mistake in %j', (hints, words) => {
    expect(advise(field(hints))).toEqual([expect.stringContaining(words)]);
  });

  it.each([
    { 'x-ui-default': "int(namespaceObject.metadata.labels['spec.x'])" },
    { 'x-ui-default': "environment == 'production' ? 100 : size(name)" },
    {
      'x-ui-visible-when':
        "spec.crossplane.compositionRef.name.startsWith('a')",
    },
    { enum: [1, 2], 'x-ui-labels': { 1: 'One', 2: { title: 'Two' } } },
  ])('has nothing to say of %j', hints => {
    expect(advise(field(hints))).toEqual([]);
  });

  it.each([
    ['preset', '[]', 'Did you mean "crossplane-portal.io/presets"?'],
    ['presets', 'name: a', 'It must be a YAML list'],
    [
      'presets',
      '- { name: a, titel: A, spec: {} }',
      /Entry 1 \(a\).*title: Required.*titel/,
    ],
    [
      'presets',
      '- { name: a, title: A, spec: { size: big } }',
      'The preset a is left out. spec.size',
    ],
    ['actions', '- { name: a, title: A }', 'Give either set or request'],
    [
      'actions',
      '- { name: delete, title: A, set: { spec.size: 1 } }',
      "the portal's own changes",
    ],
    [
      'actions',
      '- { name: a, title: A, set: { size: 1 } }',
      'size is not a path',
    ],
    [
      'actions',
      '- { name: a, title: A, set: { spec.sise: 1 } }',
      'no field spec.sise',
    ],
    [
      'actions',
      '- { name: a, title: A, set: { spec.size: inputs.n } }',
      'no field inputs.n',
    ],
    [
      'actions',
      '- { name: a, title: A, when: sepc.size, set: { spec.size: 1 } }',
      'its condition',
    ],
    [
      'actions',
      '- { name: a, title: A, request: { offering: b.io } }',
      'no offering named b.io',
    ],
    [
      'actions',
      '- { name: a, title: A, set: { spec.size: 1 }, inputs: { properties: { by: { x-ui-default: user, x-ui-locked: true } } } }',
      /left out.*An input cannot be locked/,
    ],
    [
      'actions',
      '- { name: a, title: A, set: { spec.size: 1 }, inputs: { properties: { by: { x-ui-default: user } } } }',
      'inputs take no values from context',
    ],
    ['contact', '#platform', 'not a URL or an email address'],
    ['audience', 'team-a, team?', '"team?" in'],
  ])('names the mistake in the annotation %s: %s', (name, value, words) => {
    const openAPIV3Schema = { properties: { spec: field({}) } };
    const advice = adviceOn({
      metadata: { annotations: { [`crossplane-portal.io/${name}`]: value } },
      spec: {
        versions: [{ name: 'v1', served: true, schema: { openAPIV3Schema } }],
      },
    });
    expect(advice).toHaveLength(1);
    expect(advice[0].message).toMatch(words);
  });
});
