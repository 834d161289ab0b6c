import { globSync, readFileSync } from 'node:fs';
import { repoPath } from '../system/paths';

// The generator reads the places where names and routes belong. These find one that was put elsewhere.

const read = (path: string) => readFileSync(repoPath(path), 'utf8');

const sources = globSync('plugins/*/src/**/*.{ts,tsx}', { cwd: repoPath() })
  .filter(path => !/\.test\.|__fixtures__/.test(path))
  .map(read)
  .join('\n');

function unlisted(pattern: RegExp, page: string): string[] {
  const found = [...sources.matchAll(pattern)].map(([, name]) => name);
  expect(found).not.toEqual([]);
  const text = read(`docs/reference/${page}.md`);
  return found.filter(name => !new RegExp(`${name}[\`:]`).test(text));
}

it('lists every label, annotation and hint that the plugins spell out', () => {
  const name = /'((?:crossplane-portal\.io\/|x-ui-)[a-z-]+)'/g;
  expect(unlisted(name, 'annotations')).toEqual([]);
});

it('lists every route that the router adds to the endpoint table', () => {
  const route = /router\.\w+\(\s*'(?:\/v1)?(\/[^']*)'/g;
  expect(unlisted(route, 'routes')).toEqual([]);
});
