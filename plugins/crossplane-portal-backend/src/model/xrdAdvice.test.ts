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
