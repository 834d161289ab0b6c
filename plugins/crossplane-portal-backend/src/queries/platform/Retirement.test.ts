import { reasonsToRetire } from './Retirement';

const DAY = 86_400_000;
const now = Date.parse('2030-01-31T12:00:00Z');
const summary = {
  cluster: 'c',
  namespace: 'n',
  name: 'db',
  kind: 'Db',
  entityRef: 'resource:default/db',
  health: 'ready',
  components: ['component:default/shop'],
};

describe('reasonsToRetire', () => {
  const entities = new Map([
    ['group:default/a', {}],
    ['component:default/shop', {}],
  ]);
  const reasons = (changes = {}, facts = {}) =>
    reasonsToRetire(
      {
        summary: { ...summary, ...changes },
        owners: ['group:default/a'],
        entities,
        hasUsage: false,
        ...facts,
      },
      now,
      7,
    );
  const ago = days => ({
    healthSince: new Date(now - days * DAY).toISOString(),
  });

  it('finds each reason alone', () => {
    expect(reasons()).toEqual([]);
    expect(reasons({}, { owners: ['group:default/gone'] })).toEqual([
      'owner-gone',
    ]);
    expect(reasons({ components: ['component:default/gone'] })).toEqual([
      'component-gone',
    ]);
    expect(reasons({ components: [] })).toEqual(['unused']);
    expect(reasons({ health: 'failing' }, ago(8))).toEqual(['failing']);
    expect(reasons({ expiresAt: '2030-01-31' })).toEqual(['expired']);
  });

  it('spares what is only nearly so', () => {
    expect(
      reasons({}, { owners: ['group:default/gone', 'group:default/a'] }),
    ).toEqual([]);
    expect(reasons({ components: [] }, { hasUsage: true })).toEqual([]);
    expect(
      reasons(
        { components: [] },
        {
          entities: new Map([
            ...entities,
            [summary.entityRef, { relations: [{ type: 'dependencyOf' }] }],
          ]),
        },
      ),
    ).toEqual([]);
    expect(reasons({ health: 'failing' }, ago(6))).toEqual([]);
    expect(reasons({ expiresAt: '2030-02-01' })).toEqual([]);
    expect(reasons({ components: [], parent: {} })).toEqual([]);
  });

  it('takes no entity for gone when the catalog could not be asked', () => {
    expect(reasons({ components: [] }, { entities: undefined })).toEqual([]);
  });
});
