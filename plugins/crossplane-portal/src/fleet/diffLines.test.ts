import { diffLines } from './diffLines';

const kept = (text: string) => ({ type: 'kept', lines: [...text] });
const added = (text: string) => ({ type: 'added', lines: [...text] });
const shown = runs =>
  diffLines(runs)
    .map(line => line.text ?? `(${line.count})`)
    .join('');

it('keeps three lines on either side of each difference, and every line that differs', () => {
  expect(
    shown([
      kept('abcdef'),
      added('ABCDEFGHIJ'),
      kept('ghijklmn'),
      added('K'),
      kept('opqrs'),
    ]),
  ).toBe('(3)defABCDEFGHIJghi(2)lmnKopq(2)');
});

it('does not fold a single line', () => {
  expect(shown([kept('abcd'), added('A'), kept('efg')])).toBe('abcdAefg');
});
