import { readExpiry } from './expiry';

it.each([
  ['2030-01-31', '2030-01-31'],
  [' 2028-02-29\n', '2028-02-29'],
  ['2030-01-31T09:00:00.5+02:00', '2030-01-31T09:00:00.5+02:00'],
  ['2030-01-31t09:00:00z', '2030-01-31T09:00:00Z'],
  ['2030-01-31 09:00:00Z', '2030-01-31T09:00:00Z'],
])('reads %j as a date', (text, expiresAt) => {
  expect(readExpiry(text)).toEqual({ expiresAt });
});

it.each([
  'sprint 12',
  '12',
  '2030',
  '2030-01',
  '2030-02-30',
  '01/02/2030',
  'Jan 31 2030',
  '2030-01-31T09:00:00',
])('reports %j', text => {
  expect(readExpiry(text)).toEqual({ invalidExpiry: text });
});

it('takes an empty annotation for none, and cuts a long one', () => {
  expect(readExpiry(' ')).toEqual({});
  expect(readExpiry('x'.repeat(1000)).invalidExpiry).toHaveLength(65);
});
