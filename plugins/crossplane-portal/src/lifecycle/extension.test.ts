import { extendedExpiry } from './extension';

it.each([
  ['2030-01-31', '2030-02-07'],
  ['2030-01-20T10:00:00+02:00', '2030-01-27T08:00:00Z'],
  ['2030-01-10', '2030-01-17T12:00:00Z'],
])('extends %s to %s', (expiry, later) => {
  expect(extendedExpiry(expiry, Date.parse('2030-01-10T12:00:00.5Z'))).toBe(
    later,
  );
});
