/*
 * The Markdown that the generated pages share. Prettier lays it out afterwards.
 */
import { posix } from 'node:path';

export const FOLDER = 'docs/reference';

export const code = (text: string) => `\`${text}\``;

export function table(heads: string[], rows: string[][]): string {
  const cell = (text: string) =>
    text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
  return [heads, heads.map(() => '---'), ...rows]
    .map(cells => `| ${cells.map(cell).join(' | ')} |`)
    .join('\n');
}

/** A doc comment as text for a page. A path such as `docs/policy.md#rules` becomes a link. */
export function prose(comment: string): string {
  return comment
    .replace(/\s+/g, ' ')
    .replace(
      /(?<=^| )(docs\/[\w/-]+\.md)(#[\w-]+)?/g,
      (_, file: string, anchor = '') =>
        `[${posix.basename(file)}](${posix.relative(FOLDER, file)}${anchor})`,
    );
}

export function page(title: string, source: string, blocks: string[]): string {
  return [
    `<!-- Written by ./yarnw reference from ${source}. Edit the source, and run that again. -->`,
    `# ${title}`,
    ...blocks,
  ].join('\n\n');
}
