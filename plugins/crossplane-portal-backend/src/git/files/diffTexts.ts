import { diffArrays } from 'diff';

/** The shortest diff takes time with the square of the differences, so it is sought only up to this many. */
const MAX_DIFFERENCES = 200;

/** Neighbouring items that share one fate. A removal comes before the addition that replaces it. */
export interface Run {
  type: 'kept' | 'removed' | 'added';
  items: string[];
}

function shortestDiff(before: string[], after: string[]): Run[] | undefined {
  return diffArrays(before, after, { maxEditLength: MAX_DIFFERENCES })?.map(
    ({ added, removed, value: items }) => ({
      type: (added && 'added') || (removed && 'removed') || 'kept',
      items,
    }),
  );
}

function placesOfUnique(items: string[]): Map<string, number | undefined> {
  const places = new Map<string, number | undefined>();
  items.forEach((item, i) =>
    places.set(item, places.has(item) ? undefined : i),
  );
  return places;
}

/** Keeps what occurs once on each side and in order, with the equal items that follow it. */
function roughDiff(before: string[], after: string[]): Run[] {
  const [inBefore, inAfter] = [before, after].map(placesOfUnique);
  const runs: Run[] = [];
  let [i, j] = [0, 0];
  function advanceTo(nextI: number, nextJ: number): void {
    let same = 0;
    while (
      nextI - same > i &&
      nextJ - same > j &&
      before[nextI - same - 1] === after[nextJ - same - 1]
    )
      same++;
    runs.push(
      { type: 'removed', items: before.slice(i, nextI - same) },
      { type: 'added', items: after.slice(j, nextJ - same) },
    );
    [i, j] = [nextI, nextJ];
    while (i < before.length && before[i] === after[j]) [i, j] = [i + 1, j + 1];
    runs.push({ type: 'kept', items: before.slice(nextI - same, i) });
  }

  advanceTo(0, 0);
  while (i < before.length || j < after.length) {
    let anchor = i;
    const twinOf = (place: number) =>
      inBefore.get(before[place]) === undefined
        ? -1
        : (inAfter.get(before[place]) ?? -1);
    while (anchor < before.length && twinOf(anchor) < j) anchor++;
    advanceTo(anchor, anchor < before.length ? twinOf(anchor) : after.length);
  }
  return runs.filter(({ items }) => items.length);
}

/** How one list of texts becomes another, in linear time: the shortest way if they differ little, else a longer one. */
export function diffTexts(before: string[], after: string[]): Run[] {
  return shortestDiff(before, after) ?? roughDiff(before, after);
}
