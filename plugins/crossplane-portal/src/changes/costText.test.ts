import { costText } from './costText';

const t = (key, values) =>
  values ? `${values.amount}${key === 'cost.less' ? ' less' : ''}` : 'unknown';

it.each([
  ['create', undefined, 5, '$5.00'],
  ['edit', 5, 7, '$5.00 → $7.00 (+$2.00)'],
  ['edit', 5, 5, '$5.00'],
  ['edit', 5, undefined, '$5.00 → unknown'],
  ['delete', 5, undefined, '$5.00 less'],
  ['delete', undefined, 0, 'unknown'],
])('gives a %s from %s to %s as %s', (action, before, after, text) => {
  const cost = { currency: 'USD', before, after };
  expect(costText({ action, cost }, t)).toBe(text);
});
