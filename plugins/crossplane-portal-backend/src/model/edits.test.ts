import { applyEdits } from './edits';

it('applies edits in order, and alters neither the object nor their values', () => {
  const object = { spec: { kept: { a: 1 }, tags: { a: '1', b: '2' } } };
  const edits = [
    { path: ['spec', 'tags', 'a'] },
    { path: ['spec', 'tags', 'c'], value: '3' },
    { path: ['spec', 'added'], value: { x: 1 } },
    { path: ['spec', 'added', 'y'], value: 2 },
    { path: ['metadata', 'annotations', 'note'], value: '' },
  ];
  const given = JSON.stringify([object, edits]);
  expect(applyEdits(object, edits)).toEqual({
    spec: { kept: { a: 1 }, tags: { b: '2', c: '3' }, added: { x: 1, y: 2 } },
    metadata: { annotations: { note: '' } },
  });
  expect(JSON.stringify([object, edits])).toBe(given);
});

it('treats __proto__ as an ordinary key', () => {
  const edited = applyEdits({}, [{ path: ['__proto__', 'a'], value: 1 }]);
  expect(JSON.stringify(edited)).toBe('{"__proto__":{"a":1}}');
  expect({}).not.toHaveProperty('a');
});
