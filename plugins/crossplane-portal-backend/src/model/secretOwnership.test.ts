import { judgeSecret } from './secretOwnership';

const NOW = '2030-01-01T00:00:05Z';
const judge = (metadata, keyLimits = [], namedByXrd = false) =>
  judgeSecret(
    { controllerUid: 'xr', notBefore: NOW, keyLimits, namedByXrd },
    {
      metadata: {
        creationTimestamp: NOW,
        ownerReferences: [{ uid: 'xr', controller: true }],
        ...metadata,
      },
      json: { data: { a: '', b: '', c: '' } },
    },
  );

describe('judgeSecret', () => {
  it('offers the keys that every limit allows', () => {
    expect(judge({})).toEqual({ outcome: 'offered', keys: ['a', 'b', 'c'] });
    expect(
      judge({}, [
        ['a', 'b'],
        ['b', 'c'],
      ]).keys,
    ).toEqual(['b']);
    expect(judge({}, [[]]).keys).toEqual([]);
  });

  it.each([
    [undefined],
    [[{ uid: 'xr' }]],
    [[{ uid: 'xr' }, { uid: 'other', controller: true }]],
  ])('takes the owners %j for foreign, whatever its age', ownerReferences => {
    expect(
      judge({ ownerReferences, creationTimestamp: '2020-01-01T00:00:00Z' }),
    ).toEqual({ outcome: 'foreign' });
  });

  it.each([
    [[{ uid: 'xr' }], 'offered'],
    [[{ uid: 'other' }], 'foreign'],
    [[{ uid: 'xr' }, { uid: 'other' }], 'foreign'],
    [[{ uid: 'xr' }, { uid: 'other', controller: true }], 'foreign'],
    [[], 'foreign'],
  ])(
    'takes one that the XRD names, with the owners %j, for %s',
    (ownerReferences, outcome) => {
      expect(judge({ ownerReferences }, [], true).outcome).toBe(outcome);
    },
  );

  it('withholds one that is older than its controller', () => {
    expect(judge({ creationTimestamp: '2030-01-01T00:00:04Z' }).outcome).toBe(
      'withheld',
    );
  });
});
