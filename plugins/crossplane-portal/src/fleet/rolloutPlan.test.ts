import { secondsIn, wavesIn } from './rolloutPlan';

it.each(['1, 25%, 100%', '1,25%,100%', ' 1  25 % ; 100%, '])(
  'reads the waves %p',
  text => {
    expect(wavesIn(text)).toEqual([1, '25%', '100%']);
  },
);

it.each(['', '0', '1.5', '101%', 'all', '-1'])(
  'takes %p for no waves',
  text => {
    expect(wavesIn(text)).toBeUndefined();
  },
);

it('reads minutes, and nothing else', () => {
  expect(['0', ' 0.5 ', '', '1e3', '-1'].map(secondsIn)).toEqual([
    0,
    30,
    undefined,
    undefined,
    undefined,
  ]);
});
