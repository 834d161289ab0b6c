import type { Listed } from './Listed';

/** Orders by name first, as people look for that. A space sorts before every character of a name. */
export function sortKeyOf({ key, summary }: Listed): string {
  return `${summary.name} ${key}`;
}

interface Slot {
  sortKey: string;
  row: Listed;
}

/** Sorts again only once a resource has come or gone. One that changes keeps its place. */
class Sequence {
  readonly #slots = new Map<string, Slot>();
  #order?: Slot[];

  get size(): number {
    return this.#slots.size;
  }

  get(key: string): Listed | undefined {
    return this.#slots.get(key)?.row;
  }

  set(key: string, row: Listed | undefined): void {
    const slot = this.#slots.get(key);
    if (slot && row) {
      slot.row = row;
      return;
    }
    if (row) this.#slots.set(key, { sortKey: sortKeyOf(row), row });
    else this.#slots.delete(key);
    this.#order = undefined;
  }

  list(): Listed[] {
    this.#order ??= [...this.#slots.values()].sort((a, b) =>
      a.sortKey < b.sortKey ? -1 : 1,
    );
    return this.#order.map(({ row }) => row);
  }
}

/** The resources of all clusters in the order of `sortKeyOf`, so that a team's list need not pass over the others'. */
export class SortedListing {
  readonly #all = new Sequence();
  readonly #byNamespace = new Map<string, Sequence>();

  apply(previous: Listed | undefined, next: Listed | undefined): void {
    const changed = next ?? previous;
    if (!changed) return;
    const { namespace } = changed.summary;
    const neighbours = this.#byNamespace.get(namespace) ?? new Sequence();
    for (const sequence of [this.#all, neighbours])
      sequence.set(changed.key, next);
    if (neighbours.size) this.#byNamespace.set(namespace, neighbours);
    else this.#byNamespace.delete(namespace);
  }

  get(key: string): Listed | undefined {
    return this.#all.get(key);
  }

  /** Those in some namespaces, or all. */
  list(namespaces?: string | string[]): Listed[] {
    if (namespaces === undefined) return this.#all.list();
    const names = new Set([namespaces].flat());
    if (names.size !== 1)
      return this.#all.list().filter(e => names.has(e.summary.namespace));
    return this.#byNamespace.get([...names][0])?.list() ?? [];
  }
}
