import { diffArrays } from 'diff';

const bare = (line: string) => line.replace(/\s/g, '');
const depthOf = (line: string) => line.search(/[^ ]|$/);

/** For each printed line, the lines of the original that it stands for. */
function sourcesOf(printed: string[], original: string[]): string[][] {
  const sources: string[][] = [];
  let taken = 0;
  const unclaimed: string[] = [];
  const changes = diffArrays(printed.map(bare), original.map(bare));
  for (const [i, { added, removed, count }] of changes.entries()) {
    if (removed) {
      sources.push(...Array.from({ length: count }, () => []));
      continue;
    }
    const lines = original.slice(taken, (taken += count));
    if (!added) {
      sources.push(...lines.map(line => [...unclaimed.splice(0), line]));
    } else if (changes[i - 1]?.removed) {
      sources[sources.length - 1].push(...lines);
    } else {
      unclaimed.splice(0, Infinity, ...lines);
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
  for (const { added, removed, value } of diffArrays(
    printed,
    edited.split('\n'),
  )) {
    for (const line of value) {
      const depth = depthOf(line);
      if (line) shifts.length = depth + 1;
      if (added) {
        const shift = shifts.filter(Number.isInteger).pop() ?? 0;
        result.push(
          line && ' '.repeat(Math.max(depth + shift, 0)) + line.slice(depth),
        );
        continue;
      }
      const source = sources.shift() ?? [];
      if (!removed) result.push(...source);
      const twin = source.find(other => line && bare(other) === bare(line));
      if (twin) shifts[depth] = depthOf(twin) - depth;
    }
  }
  return result.join('\n');
}
