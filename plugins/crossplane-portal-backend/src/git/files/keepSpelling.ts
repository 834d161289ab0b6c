import { diffTexts } from './diffTexts';

const bare = (line: string) => line.replace(/\s/g, '');
const depthOf = (line: string) => line.search(/[^ ]|$/);

/** For each printed line, the lines of the original that it stands for. */
function sourcesOf(printed: string[], original: string[]): string[][] {
  const sources: string[][] = [];
  let taken = 0;
  let unclaimed: string[] = [];
  const runs = diffTexts(printed.map(bare), original.map(bare));
  for (const [i, { type, items }] of runs.entries()) {
    if (type === 'removed') {
      items.forEach(() => sources.push([]));
      continue;
    }
    const lines = original.slice(taken, (taken += items.length));
    if (type === 'kept') {
      for (const line of lines) sources.push([...unclaimed.splice(0), line]);
    } else if (runs[i - 1]?.type === 'removed') {
      sources[sources.length - 1] = lines;
    } else {
      unclaimed = lines;
    }
  }
  return sources;
}

/**
 * A YAML printer tidies spacing and folding all through a document. Given what
 * it prints before and after an edit, this carries only the edit over to the
 * original. It goes by lines, so the caller must check what the result means.
 */
export function keepSpelling(
  original: string,
  unchanged: string,
  edited: string,
): string {
  const printed = unchanged.split('\n');
  const sources = sourcesOf(printed, original.split('\n'));
  // By printed depth: how much deeper the original has the lines just above.
  const shifts: number[] = [];
  const result: string[] = [];
  let taken = 0;
  for (const { type, items } of diffTexts(printed, edited.split('\n'))) {
    for (const line of items) {
      const depth = depthOf(line);
      if (line) shifts.length = depth + 1;
      if (type === 'added') {
        const shift = shifts.filter(Number.isInteger).pop() ?? 0;
        result.push(
          line && ' '.repeat(Math.max(depth + shift, 0)) + line.slice(depth),
        );
        continue;
      }
      const source = sources[taken++] ?? [];
      if (type === 'kept') source.forEach(kept => result.push(kept));
      const twin = source.find(other => line && bare(other) === bare(line));
      if (twin) shifts[depth] = depthOf(twin) - depth;
    }
  }
  return result.join('\n');
}
