import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Makes the edits that a diff block shows. Its first line names the file, and `@@` parts its
 * hunks. A hunk without context goes at the top, or at the end of a YAML file.
 */
export function applyDiff(dir: string, diff: string): void {
  const [title, ...lines] = diff.trimEnd().split('\n');
  const file = join(dir, title.replace(/^# /, ''));
  let text = readFileSync(file, 'utf8');
  for (const hunk of `${lines.join('\n')}\n`.split('@@\n')) {
    const without = (sign: string) =>
      hunk
        .split(/^/m)
        .filter(line => !line.startsWith(sign))
        .map(line => line.replace(/^[-+ ]/, ''))
        .join('');
    const [before, after] = [without('+'), without('-')];
    if (!text.includes(before))
      throw new Error(`${file} does not contain:\n${before}`);
    text =
      !before && file.endsWith('.yaml')
        ? text + after
        : text.replace(before, () => after);
  }
  writeFileSync(file, text);
}
