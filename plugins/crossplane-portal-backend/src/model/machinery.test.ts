import { settablePart, forbiddenFieldsIn } from './machinery';

const refused = (shape, spec, properties = {}) =>
  forbiddenFieldsIn(
    {
      shape,
      schema: { properties },
      namespace: shape === 'legacy' ? undefined : 'a',
    },
    spec,
  ).map(({ path }) => path.slice(1).join('.'));

describe('smuggledIn', () => {
  const choice = {
    compositionRef: {},
    compositionSelector: {},
    compositionRevisionRef: {},
    compositionRevisionSelector: {},
    compositionUpdatePolicy: 'Manual',
  };

  it.each([
    ['modern', { size: 1, crossplane: choice }],
    [
      'legacy',
      { ...choice, writeConnectionSecretToRef: { name: 'x', namespace: 'b' } },
    ],
    [
      'claim',
      {
        ...choice,
        compositeDeletePolicy: 'Foreground',
        writeConnectionSecretToRef: { name: 'x' },
      },
    ],
  ])('allows a %s resource %j', (shape, spec) => {
    expect(refused(shape, spec)).toEqual([]);
  });

  it.each(['modern', 'legacy', 'claim'])(
    'refuses the rest on a %s resource, even as null',
    shape => {
      const spec = {
        resourceRefs: null,
        resourceRef: {},
        claimRef: {},
        publishConnectionDetailsTo: {},
        environmentConfigRefs: [],
      };
      expect(refused(shape, spec)).toEqual(Object.keys(spec));
    },
  );

  it('knows where a modern XR keeps them', () => {
    expect(
      refused('modern', {
        compositionRef: {},
        writeConnectionSecretToRef: {},
        crossplane: { resourceRefs: [], newField: 1 },
      }),
    ).toEqual([
      'compositionRef',
      'writeConnectionSecretToRef',
      'crossplane.resourceRefs',
      'crossplane.newField',
    ]);
  });

  it("keeps an author's own Secret reference in the namespace", () => {
    const properties = { writeConnectionSecretToRef: { type: 'object' } };
    const to = namespace =>
      refused(
        'modern',
        { writeConnectionSecretToRef: { namespace } },
        properties,
      );
    expect([to('a'), to('b')]).toEqual([
      [],
      ['writeConnectionSecretToRef.namespace'],
    ]);
  });
});

describe('settablePart', () => {
  it('leaves out what only Crossplane writes', () => {
    const spec = {
      size: 1,
      crossplane: { compositionRef: { name: 'x' }, resourceRefs: [] },
    };
    expect(settablePart({ shape: 'modern', schema: {} }, spec)).toEqual({
      size: 1,
      crossplane: { compositionRef: { name: 'x' } },
    });
  });
});
