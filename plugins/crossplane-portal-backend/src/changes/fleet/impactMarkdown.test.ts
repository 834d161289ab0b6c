import { impactMarkdown } from './impactMarkdown';

const group = (error: string) => ({
  count: 1,
  destructive: true,
  error,
  parts: [],
  movesAtOnce: 1,
  owners: [{ owner: 'group:default/team-a', count: 1 }],
  resources: [{ namespace: 'team-a', name: 'orders' }],
});
const markdownOf = (more: object) =>
  impactMarkdown(
    {
      state: 'done',
      verdict: 'destructive',
      composition: 'databases',
      total: 8,
      previewed: 8,
      unchanged: 7,
      gaps: [],
      warnings: [],
      groups: [],
      ...more,
    },
    'https://portal.example.org/impact',
  );

describe('impactMarkdown', () => {
  it("keeps a function's words as code on one line", () => {
    expect(markdownOf({ groups: [group('`@all`\n# <img>')] })).toContain(
      'Error: ` @all  # <img>`\n',
    );
  });

  it('does not blame the Composition for a preview that could not be made', () => {
    const groups = [{ ...group('no quota'), fatal: true }, group('timed out')];
    expect(markdownOf({ groups }).match(/^### .*/gm)).toEqual([
      '### 1 resource would fail to render',
      '### 1 resource could not be previewed',
    ]);
  });

  it('fits a comment, and says what it left out', () => {
    const text = markdownOf({
      groups: Array(1000).fill(group('x'.repeat(2000))),
    });
    expect(text.length).toBeLessThan(65_536);
    expect(text).toContain('1,000 resources would lose parts, or may');
    expect(text).toMatch(/And \d+ more groups\./);
  });

  it('does not call an unfinished impact safe', () => {
    expect(
      markdownOf({ state: 'cancelled', verdict: 'unknown', previewed: 7 }),
    ).toMatch(/Not known to be safe[^]*7 of 8 resources, then cancelled/);
  });
});
