const { existsSync, statSync } = require('node:fs');
const { join } = require('node:path');
const createPackageConfig = require('@backstage/cli/config/eslint-factory');

const WHERE = "The rows are in the package's .eslintrc.js, lowest first.";

/**
 * The paths under `src` that a row's entry stands for. A top-level file brings its test along.
 *
 * @param {string} src
 * @param {string} entry
 */
function pathsOf(src, entry) {
  const path = join(src, entry);
  if (!existsSync(path))
    throw new Error(`${path} is in a row, but does not exist. ${WHERE}`);
  if (statSync(path).isDirectory())
    return { name: `${entry}/`, paths: [entry], globs: [`${entry}/**`] };
  const stem = entry.replace(/\.\w+$/, '');
  const paths = [entry, `${stem}.test.ts`, `${stem}.test.tsx`];
  return { name: entry, paths, globs: paths };
}

/**
 * Backstage's ESLint config for a package, with layers: each folder or top-level file of `src`
 * is in one row, and imports only from itself and from lower rows. So no two can form a cycle.
 *
 * @param {string} dir The package's folder.
 * @param {string[][]} rows Lowest first. A file has its extension, so `index` is a folder and `index.ts` is not.
 * @param {object} [extraConfig] As for Backstage's factory.
 * @returns {object}
 */
module.exports = function layers(dir, rows, extraConfig) {
  const src = join(dir, 'src');
  const twice = rows.flat().find((entry, i, all) => all.indexOf(entry) < i);
  if (twice) throw new Error(`${join(src, twice)} is listed twice. ${WHERE}`);

  const entries = rows.flatMap((row, i) =>
    row.map(entry => ({
      ...pathsOf(src, entry),
      allowed: [entry, ...rows.slice(0, i).flat()],
    })),
  );
  const zones = entries.map(({ name, paths, allowed }) => ({
    target: paths,
    from: '.',
    except: allowed,
    message: `${name} may import only from itself and from lower rows. Move what is shared down, or pass it in. ${WHERE}`,
  }));

  const config = createPackageConfig(dir, extraConfig);
  return {
    ...config,
    overrides: [
      ...config.overrides,
      {
        files: ['src/**'],
        // The rule passes over an import that it cannot resolve.
        settings: {
          'import/resolver': {
            node: { extensions: ['.ts', '.tsx', '.d.ts', '.js', '.json'] },
          },
        },
        rules: {
          'import/no-restricted-paths': ['error', { basePath: src, zones }],
          // Nor does it see a type written as `import('./a').A`, so that form is refused.
          '@typescript-eslint/consistent-type-imports': [
            'error',
            { disallowTypeAnnotations: true },
          ],
        },
      },
      {
        files: ['src/**'],
        excludedFiles: entries.flatMap(({ globs }) =>
          globs.map(glob => `src/${glob}`),
        ),
        rules: {
          'no-restricted-syntax': [
            'error',
            {
              selector: 'Program',
              message: `This file is in no row: add its folder, or the file itself if it is directly in src. ${WHERE}`,
            },
          ],
        },
      },
    ],
  };
};
