import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { repoPath } from '../system/paths';

/** Writes the files whose text has changed, or with `check` only names them. Returns whether any is left out of date. */
export function updateFiles(
  files: { file: string; text: string }[],
  { check = false },
): boolean {
  const changed = files.filter(
    ({ file, text }) =>
      !existsSync(repoPath(file)) ||
      readFileSync(repoPath(file), 'utf8') !== text,
  );
  for (const { file, text } of changed) {
    if (!check) {
      mkdirSync(dirname(repoPath(file)), { recursive: true });
      writeFileSync(repoPath(file), text);
    }
    console.log(`${check ? 'Out of date:' : 'Wrote'} ${file}`);
  }
  return check && changed.length > 0;
}
