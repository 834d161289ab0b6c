import { diffTexts } from './diffTexts';

const numbered = (length, name) => Array.from({ length }, (_, i) => name(i));
const without = (runs, left) =>
  runs.filter(({ type }) => type !== left).flatMap(({ items }) => items);
const lines = numbered(3000, i => (i % 3 ? `line ${i}` : 'same'));

it.each([
  ['one changed line', lines.with(7, 'new'), 2999],
  ['every tenth changed', lines.map((l, i) => (i % 10 ? l : `${l}!`)), 2700],
  ['all replaced', numbered(2000, i => `other ${i}`), 0],
  ['a long insertion', lines.toSpliced(5, 0, ...numbered(900, String)), 3000],
  ['a long removal', lines.toSpliced(5, 900), 2100],
  ['nothing left', [], 0],
])('keeps the rest with %s', (_, after, kept) => {
  const runs = diffTexts(lines, after);
  expect(without(runs, 'added')).toEqual(lines);
  expect(without(runs, 'removed')).toEqual(after);
  expect(
    runs.filter(({ type }) => type === 'kept').flatMap(({ items }) => items),
  ).toHaveLength(kept);
});

it('is still a true diff of a reordered list', () => {
  const after = lines.toReversed();
  const runs = diffTexts(lines, after);
  expect(without(runs, 'added')).toEqual(lines);
  expect(without(runs, 'removed')).toEqual(after);
});
