import { costMessages } from '../translation/cost';
import { costText } from './costText';

const t = (key, values) =>
  costMessages[key.replace('cost.', '')].replace(
    /{{(\w+)}}/g,
    (_, name) => values[name],
  );

it.each([
  ['create', undefined, 5, '$5.00 a month'],
  ['edit', 5, 7, '$5.00 → $7.00 a month ($2.00 more)'],
  ['edit', 7, 5, '$7.00 → $5.00 a month ($2.00 less)'],
  ['edit', 5, 5, '$5.00 a month'],
  ['edit', 5, undefined, '$5.00 a month → Not known'],
  ['delete', 5, 0, '$5.00 a month less'],
  ['delete', undefined, 0, 'Not known'],
])('gives a %s from %s to %s as %s', (action, before, after, text) => {
  const cost = { currency: 'USD', before, after };
  expect(costText({ action, cost }, t)).toBe(text);
});
