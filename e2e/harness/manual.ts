import { readFileSync } from 'node:fs';
import { repoPath } from 'sandbox';

/** The code blocks under a heading of a page of the manual, such as `install.md`, up to the next heading. */
export function blocksUnder(page: string, heading: string) {
  const section = readFileSync(repoPath('docs', page), 'utf8')
    .split(/^#{2,} /m)
    .find(text => text.startsWith(`${heading}\n`));
  const blocks = [...(section ?? '').matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  if (blocks.length === 0)
    throw new Error(`${page} has no steps under "${heading}"`);
  return blocks.map(([, language, text]) => ({ language, text }));
}
