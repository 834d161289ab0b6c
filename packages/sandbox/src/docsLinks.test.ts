import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { marked, type Token } from 'marked';
import { repoPath } from './system/paths';

function tokensOf(file: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(file, 'utf8')), token => {
    tokens.push(token);
  });
  return tokens;
}

/** As GitHub makes them from headings. A repeat gets a number. */
function anchorsOf(file: string): string[] {
  const slugs = tokensOf(file).flatMap(token =>
    token.type === 'heading'
      ? (token.text as string)
          .replace(/]\([^)]*\)/g, '')
          .toLowerCase()
          .replace(/[^\p{L}\p{N}_ -]/gu, '')
          .replaceAll(' ', '-')
      : [],
  );
  return slugs.map((slug, i) => {
    const earlier = slugs.slice(0, i).filter(other => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function targetsOf(token: Token): string[] {
  if (token.type === 'link' || token.type === 'image') return [token.href];
  return token.type === 'html'
    ? (token.raw.match(/(?<=\b(href|src)=")[^"]+/g) ?? [])
    : [];
}

function resolves(target: string, page: string): boolean {
  const [path, anchor] = decodeURI(target).split('#');
  const file = path ? resolve(dirname(page), path) : page;
  return (
    existsSync(file) &&
    (!anchor || !file.endsWith('.md') || anchorsOf(file).includes(anchor))
  );
}

const pages = globSync(['README.md', 'CONTRIBUTING.md', 'docs/**/*.md'], {
  cwd: repoPath(),
});

it.each(pages.sort())('resolves every relative link in %s', page => {
  const broken = tokensOf(repoPath(page))
    .flatMap(targetsOf)
    .filter(target => !/^[a-z]+:/.test(target))
    .filter(target => !resolves(target, repoPath(page)));
  expect(broken).toEqual([]);
});
