import { readFileSync } from 'node:fs';
import { repoPath } from 'sandbox';

export interface Block {
  language: string;
  text: string;
}

const readPage = (page: string) => readFileSync(repoPath('docs', page), 'utf8');

function blocksIn(markdown: string): Block[] {
  return [...markdown.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(
    ([, language, text]) => ({ language, text }),
  );
}

/** The code blocks of a page of the manual, such as `install.md`. */
export const blocksOf = (page: string) => blocksIn(readPage(page));

/** Those under one heading, up to the next heading. */
export function blocksUnder(page: string, heading: string): Block[] {
  const section = readPage(page)
    .split(/^#{2,} /m)
    .find(text => text.startsWith(`${heading}\n`));
  const blocks = blocksIn(section ?? '');
  if (blocks.length === 0)
    throw new Error(`${page} has no steps under "${heading}"`);
  return blocks;
}
