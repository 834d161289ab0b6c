import { spanText } from './timeText';

it.each([
  [0.4, '0 seconds'],
  [61, '1 minute 1 second'],
  [3600 + 59, '1 hour'],
  [2 * 86_400 - 1, '1 day 23 hours'],
])('gives %s seconds as %s', (seconds, text) => {
  expect(spanText(seconds * 1000)).toBe(text);
});
