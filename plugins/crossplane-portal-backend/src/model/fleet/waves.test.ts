import { totalsOf } from './waves';

describe('totalsOf', () => {
  it.each([
    [[1, '25%', '100%'], 50, [1, 13, 50]],
    [[1, '25%', '100%'], 3, [1, 3]],
    [[10, '10%', 20], 15, [10, 15]],
    [['1%'], 5, [1]],
    [[1, '100%'], 0, []],
  ])('makes %j of %d resources %j', (waves, resources, totals) => {
    expect(totalsOf(waves, resources)).toEqual(totals);
  });

  it.each([[[5, 5]], [['50%', '25%']], [['100%', 3]]])('refuses %j', waves => {
    expect(() => totalsOf(waves, 50)).toThrow(
      'waves[1]: Waves are running totals',
    );
  });
});
