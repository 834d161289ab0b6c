import { adviceOn } from '../offering/xrdAdvice';
import { describeDuration, limitsOf, parseDuration } from './limits';

it.each([
  ['90s', '90 seconds'],
  ['1h30m', '90 minutes'],
  [' 60m ', '1 hour'],
  ['2d', '2 days'],
])('reads %j as %s', (text, words) => {
  expect(describeDuration(parseDuration(text))).toBe(words);
});

it.each(['30', '0s', '-5m', '1.5h', '5 minutes', '30m1h', '9999999d'])(
  'ignores %j, and says so',
  text => {
    expect(parseDuration(text)).toBeUndefined();
    const annotations = { 'crossplane-portal.io/wait-limit': text };
    expect(adviceOn({ metadata: { annotations } })).toMatchObject([
      { message: expect.stringContaining('wait-limit is ignored') },
    ]);
  },
);

it('waits as long as a nested XR needs, unless its own XRD says otherwise', () => {
  const nested = [{ wait: 7_200_000, grace: 600_000 }, {}];
  expect(limitsOf({ grace: 1000 }, nested)).toEqual({
    wait: 7_200_000,
    grace: 1000,
  });
});
