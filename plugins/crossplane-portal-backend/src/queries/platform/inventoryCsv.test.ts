import { csvCell } from './inventoryCsv';

describe('csvCell', () => {
  it.each([
    ['=1+1', `"'=1+1"`],
    [' +1', `"' +1"`],
    ['-1', `"'-1"`],
    ['@SUM(A1)', `"'@SUM(A1)"`],
    ['a;=1+1', `"a;'=1+1"`],
    ['a",=1', `"a"",'=1"`],
    ['team-a', '"team-a"'],
  ])('keeps %j as text', (text, cell) => {
    expect(csvCell(text)).toBe(cell);
  });
});
