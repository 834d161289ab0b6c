import { resourceMatcher } from './resourceMatcher';

const db = {
  cluster: 'eu1',
  offering: 'dbinstances.example.org',
  offeringTitle: 'PostgreSQL database',
  namespace: 'shop',
  name: 'orders',
  kind: 'DbInstance',
  owner: 'group:default/team-a',
  owners: ['group:default/team-a', 'group:default/team-b'],
  entityRef: 'resource:default/orders-1',
  components: ['component:default/webshop'],
};

const matches = (filter, change = {}) =>
  resourceMatcher(filter, {
    isMine: owners => owners.includes('group:default/team-b'),
    clusterTitle: () => 'Frankfurt',
  })({ ...db, ...change });

it.each([
  ['postgres', true],
  ['DBINSTANCE orders', true],
  ['frankfurt', true],
  ['team-a', true],
  ['group:default/team-a', true],
  ['postgres invoices', false],
  ['group', false],
  ['group:', false],
  ['default', false],
])('searches for %j in what the pages show', (q, found) => {
  expect(matches({ q })).toBe(found);
});

it('takes a resource for mine by any of its owners, but not by the default owner', () => {
  expect(matches({ mine: true })).toBe(true);
  expect(
    matches({ mine: true }, { owner: 'group:default/team-b', owners: [] }),
  ).toBe(false);
});

it('reads refs in any of their spellings', () => {
  for (const owner of ['Team-A', 'default/team-a', 'group:team-a'])
    expect(matches({ owner })).toBe(true);
  expect(matches({ owner: 'user:team-a' })).toBe(false);
});

it('finds what names a component, and what the component names', () => {
  const dependsOn = ['resource:orders-1'];
  expect(matches({ component: 'webshop', dependsOn: 'other' })).toBe(true);
  expect(matches({ component: 'billing', dependsOn })).toBe(true);
  expect(matches({ component: 'billing' })).toBe(false);
  expect(matches({ dependsOn: 'other' })).toBe(false);
});

it('tells read-only resources from the rest', () => {
  expect(matches({ readOnly: false })).toBe(true);
  expect(matches({ readOnly: false }, { readOnly: true })).toBe(false);
  expect(matches({ readOnly: true })).toBe(false);
});
