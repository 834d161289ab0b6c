import { searchFor } from './textSearch';

/** Every text of up to `longest` of the letters a and b. */
const textsOf = longest =>
  longest
    ? ['', ...textsOf(longest - 1).flatMap(text => [`a${text}`, `b${text}`])]
    : [''];

function covered(spans, text) {
  const inSpan = i => spans.some(({ start, end }) => start <= i && i < end);
  return [...text].map((_, i) => (inSpan(i) ? 'x' : '-')).join('');
}

it('covers just what a search for each word would', () => {
  const words = textsOf(3).slice(1);
  const texts = textsOf(6);
  for (const some of words.flatMap(a => words.map(b => [a, b, 'abba']))) {
    const search = searchFor(some);
    const naive = text =>
      [...text].flatMap((_, start) =>
        some
          .filter(word => text.startsWith(word, start))
          .map(word => ({ start, end: start + word.length })),
      );
    expect(texts.map(text => covered(search(text), text))).toEqual(
      texts.map(text => covered(naive(text), text)),
    );
  }
});

it('joins occurrences that overlap, and not those that touch', () => {
  expect(searchFor(['abc', 'cd', 'ef'])('-abcdef')).toEqual([
    { start: 1, end: 5 },
    { start: 5, end: 7 },
  ]);
  expect(searchFor([])('abc')).toEqual([]);
});
