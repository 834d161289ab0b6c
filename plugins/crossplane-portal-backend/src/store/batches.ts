/** Below SQLite's limit on the rows of one insert. */
const BATCH = 250;

export function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += BATCH)
    yield items.slice(at, at + BATCH);
}
