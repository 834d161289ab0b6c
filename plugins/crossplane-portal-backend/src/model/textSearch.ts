/*
 * Finds any of many words in a text, in time that grows with the words and the
 * text but not with their product (Aho and Corasick's automaton). Its nodes are
 * places in typed arrays, since a spec can hold a megabyte of passwords.
 */

/** From `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

const ROOT = 0;

function trieOf(words: string[]) {
  const room = words.reduce((sum, word) => sum + word.length, 2);
  const parent = new Int32Array(room).fill(-1);
  const letter = new Uint16Array(room);
  /** The length of the word that ends at each node, or 0. */
  const wordLength = new Int32Array(room);
  // Most nodes have one child, which is the next node. Only the other edges are stored.
  const forks = new Map<number, number>();
  const edge = (node: number, code: number) => node * 0x10000 + code;
  const childOf = (node: number, code: number) =>
    parent[node + 1] === node && letter[node + 1] === code
      ? node + 1
      : forks.get(edge(node, code));

  let last = ROOT;
  for (const word of words) {
    let node = ROOT;
    for (let i = 0; i < word.length; i++) {
      const code = word.charCodeAt(i);
      let child = childOf(node, code);
      if (child === undefined) {
        child = ++last;
        parent[child] = node;
        letter[child] = code;
        if (child !== node + 1) forks.set(edge(node, code), child);
      }
      node = child;
    }
    wordLength[node] = word.length;
  }
  return { childOf, wordLength };
}

/** Gives the function that says where the words occur. Occurrences that overlap are one span. */
export function searchFor(words: string[]): (text: string) => Span[] {
  const { childOf, wordLength } = trieOf(words);
  /** For each node, that of the longest proper ending of its text. */
  const fallback = new Int32Array(wordLength.length);
  function step(from: number, code: number): number {
    for (let node = from; ; node = fallback[node]) {
      const child = childOf(node, code);
      if (child !== undefined || node === ROOT) return child ?? ROOT;
    }
  }

  // A node's fallback is nearer to the root, so all words advance by one letter at a time.
  const walks = words
    .map(word => ({ word, node: ROOT }))
    .sort((a, b) => b.word.length - a.word.length);
  for (let depth = 0; depth < walks[0]?.word.length; depth++) {
    for (const walk of walks) {
      if (walk.word.length <= depth) break;
      const code = walk.word.charCodeAt(depth);
      const child = step(walk.node, code);
      if (depth) fallback[child] = step(fallback[walk.node], code);
      wordLength[child] ||= wordLength[fallback[child]];
      walk.node = child;
    }
  }

  return text => {
    const spans: Span[] = [];
    for (let end = 1, node = ROOT; end <= text.length; end++) {
      node = step(node, text.charCodeAt(end - 1));
      if (!wordLength[node]) continue;
      let start = end - wordLength[node];
      while (spans.length && spans[spans.length - 1].end > start)
        start = Math.min(start, spans.splice(-1)[0].start);
      spans.push({ start, end });
    }
    return spans;
  };
}
