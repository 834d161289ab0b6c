import type { Cluster } from '../index/Cluster';
import type { VersionedMemory } from '../model/health/memory';
import type { HealthMemories } from '../store/HealthMemories';

const COMPARE_MS = 5000;

/**
 * Stores what this replica remembers of each resource's health, and takes in
 * what the others have stored. With every resource ready it sends no query.
 */
export class MemoryKeeper {
  #comparedAt = 0;

  constructor(
    private readonly clusters: Pick<Cluster, 'name' | 'judgements'>[],
    private readonly memories: HealthMemories,
  ) {}

  /** One round. What it writes counts as saved only once the next has read it back. */
  async tick(now: number): Promise<void> {
    const compare = now - this.#comparedAt >= COMPARE_MS;
    if (compare) this.#comparedAt = now;
    for (const { name, judgements } of this.clusters) {
      const uids = [
        ...new Set([
          ...judgements.unsaved(),
          ...(compare ? judgements.unsettled() : []),
        ]),
      ];
      const stored = await this.memories.read(name, uids);
      const newer = new Map<string, VersionedMemory>();
      for (const uid of uids) {
        const memory = judgements.reconcile(uid, stored.get(uid));
        if (memory) newer.set(uid, memory);
      }
      await this.memories.write(name, newer);
    }
  }
}
