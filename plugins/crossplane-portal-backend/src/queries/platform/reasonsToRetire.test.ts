import { reasonsToRetire } from './reasonsToRetire';

const DAY = 86_400_000;
const now = Date.parse('2030-01-31T12:00:00Z');
const summary = {
  cluster: 'c',
  namespace: 'n',
  name: 'db',
  kind: 'Db',
  entityRef: 'resource:default/db',
  health: 'ready',
  createdAt: '2029-01-01T00:00:00Z',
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
        nested: [],
        owners: ['group:default/a'],
        entities,
        hasUsage: false,
        ...facts,
      },
      now,
      { failingDays: 7, graceDays: 7 },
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

  const dependedOnBy = (ref, ...targets) => ({
    entities: new Map([
      ...entities,
      [
        ref,
        {
          relations: targets.map(targetRef => ({
            type: 'dependencyOf',
            targetRef,
          })),
        },
      ],
    ]),
  });
  const gone = 'component:default/gone';

  it('spares a resource while one of its components remains', () => {
    expect(reasons({ components: [gone, ...summary.components] })).toEqual([]);
    const named = dependedOnBy(summary.entityRef, gone);
    expect(reasons({ components: [gone] }, named)).toEqual(['component-gone']);
    const also = dependedOnBy(summary.entityRef, gone, 'component:default/b');
    expect(reasons({ components: [gone] }, also)).toEqual([]);
  });

  it('judges the whole tree', () => {
    const part = { entityRef: 'resource:default/part', components: [] };
    const withPart = (change, ...dependents) =>
      reasons(
        { components: [] },
        {
          nested: [{ ...part, ...change }],
          ...dependedOnBy(part.entityRef, summary.entityRef, ...dependents),
        },
      );
    expect(withPart({})).toEqual(['unused']);
    expect(withPart({ components: summary.components })).toEqual([]);
    expect(withPart({}, 'component:default/shop')).toEqual([]);
    expect(withPart({ components: [gone] }, gone)).toEqual(['component-gone']);
  });

  it('gives a new resource time to be linked', () => {
    const createdAt = ago(6).healthSince;
    expect(reasons({ createdAt, components: [] })).toEqual([]);
    expect(reasons({ createdAt, components: [gone] })).toEqual([]);
  });

  it('does not call unused what it could not read', () => {
    expect(reasons({ components: [], incomplete: true })).toEqual([]);
    expect(reasons({ components: [] }, { hasUsage: undefined })).toEqual([]);
  });

  it('takes no entity for gone when the catalog could not be asked', () => {
    expect(reasons({ components: [] }, { entities: undefined })).toEqual([]);
  });
});
