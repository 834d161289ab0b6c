import { mergeLinks } from './mergeLinks';

const live = {
  components: ['component:default/a', 'component:default/b'],
  system: 'system:default/theirs',
};

it.each([
  ['no base', undefined, { system: 'mine' }],
  ['the live value as its base', live, { system: null, components: [] }],
  ['a base spelled otherwise', { components: ['B', 'a'] }, { components: [] }],
  ['a base that is old in another field', {}, { expiresAt: '2090-01-01' }],
])('writes an edit with %s', (_, base, wanted) => {
  expect(mergeLinks({ base, wanted, live })).toEqual({
    links: wanted,
    conflicts: [],
  });
});

it.each([
  ['sends back what it read', { system: 'old' }, []],
  ['wants what is there by now', { system: 'theirs' }, []],
  ['wants something else', { system: 'mine' }, [['system']]],
  ['removes it', { system: null }, [['system']]],
])("keeps another's change where the edit %s", (_, wanted, conflicts) => {
  expect(mergeLinks({ base: { system: 'old' }, wanted, live })).toEqual({
    links: {},
    conflicts,
  });
});
