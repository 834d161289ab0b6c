const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');
const { ESLint } = require('eslint');
const layers = require('.');

const ROWS = [
  ['model'],
  ['index', 'git'],
  ['api'],
  ['plugin.ts'],
  ['index.ts'],
];
const FILES = [
  'model/a.ts',
  'index/a.ts',
  'git/a.ts',
  'git/index.ts',
  'api/a.ts',
  'api/View.tsx',
  'stray/a.ts',
  'plugin.ts',
  'index.ts',
];
const RULES = [
  'import/no-restricted-paths',
  'no-restricted-syntax',
  '@typescript-eslint/consistent-type-imports',
];

jest.setTimeout(60_000);

describe('layers', () => {
  let dir;
  let eslint;

  beforeAll(() => {
    dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'layers-')));
    fs.writeFileSync(
      join(dir, 'package.json'),
      JSON.stringify({ name: 'sample', backstage: { role: 'node-library' } }),
    );
    // The config names parsers and presets, which ESLint looks for from the package.
    fs.symlinkSync(
      dirname(dirname(require.resolve('eslint/package.json'))),
      join(dir, 'node_modules'),
    );
    for (const file of FILES) {
      const path = join(dir, 'src', file);
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(path, 'export const a = 1;\n');
    }
    eslint = new ESLint({
      cwd: dir,
      useEslintrc: false,
      baseConfig: layers(dir, ROWS),
    });
  });
  afterAll(() => fs.rmSync(dir, { recursive: true }));

  async function errors(file, code) {
    const [{ messages }] = await eslint.lintText(code, {
      filePath: join(dir, 'src', file),
    });
    return messages
      .filter(m => m.severity === 2 && (m.fatal || RULES.includes(m.ruleId)))
      .map(m => m.message);
  }

  it.each([
    ['api/b.ts', '../git/a'],
    ['api/deep/b.ts', '../../model/a'],
    ['api/b.ts', './a'],
    ['api/b.ts', '../index/a'],
    ['api/b.ts', 'node:path'],
    ['index.ts', './plugin'],
    ['plugin.test.ts', './plugin'],
  ])('lets %s import %s', async (file, path) => {
    expect(await errors(file, `export { a } from '${path}';`)).toEqual([]);
  });

  it.each([
    ['upward', 'model/b.ts', "import { a } from '../api/a';"],
    ['upward, of a type', 'model/b.ts', "import type { A } from '../api/a';"],
    ['upward, re-exported', 'model/b.ts', "export { a } from '../api/a';"],
    ['upward, all re-exported', 'model/b.ts', "export * from '../api/a';"],
    ['upward, dynamic', 'model/b.ts', "import('../api/View');"],
    ['upward, in a test', 'model/b.test.ts', "import '../api/a';"],
    ['upward, of a top-level file', 'api/b.ts', "import '../plugin';"],
    ['of index.ts from index/', 'index/b.ts', "import '../index';"],
    ['of index.ts, where index/ is lower', 'api/b.ts', "import '../index';"],
    ['of src itself', 'api/b.ts', "import '..';"],
    ['sideways', 'index/b.ts', "import '../git/a';"],
    ['sideways, of a folder', 'index/b.ts', "import '../git';"],
    ['of an unlisted folder', 'api/b.ts', "import '../stray/a';"],
  ])('refuses an import: %s', async (_, file, code) => {
    expect(await errors(file, code)).toEqual([
      expect.stringContaining(
        `${dirname(file)}/ may import only from itself and from lower rows`,
      ),
    ]);
  });

  it('refuses an inline import type, which would get past the rows', async () => {
    expect(
      await errors('model/b.ts', "export type B = import('../api/a').A;"),
    ).toEqual([expect.stringContaining('`import()` type annotations')]);
  });

  it.each(['stray/a.ts', 'stray/a.test.ts', 'stray.ts', 'model.ts'])(
    'refuses %s, which is in no row',
    async file => {
      expect(await errors(file, 'export const a = 1;')).toEqual([
        expect.stringContaining('is in no row'),
      ]);
    },
  );

  it('refuses rows that name something twice, or something that is not there', () => {
    expect(() => layers(dir, [['git'], ['git']])).toThrow('listed twice');
    expect(() => layers(dir, [['gone']])).toThrow('does not exist');
  });
});
