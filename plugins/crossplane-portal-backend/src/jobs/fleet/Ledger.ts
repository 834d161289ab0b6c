import { isDeepStrictEqual } from 'node:util';
import type { Move } from '../../model/fleet/rolloutRecord';
import type { RolloutStore } from '../../store/fleet/RolloutStore';

const asStored = (move: Move): Move => JSON.parse(JSON.stringify(move));

/** One rollout's moves, for the job that has its lease. Nobody else writes them, so they are read once. */
export class Ledger {
  private constructor(
    private readonly store: RolloutStore,
    private readonly id: string,
    readonly stopped: AbortSignal,
    /** By position. */
    readonly moves: Move[],
  ) {}

  static async open(store: RolloutStore, id: string, stopped: AbortSignal) {
    return new Ledger(store, id, stopped, await store.movesOf(id));
  }

  /** Throws once the lease may be another's, so that nothing is sent after that. */
  async put(...moves: Move[]): Promise<void> {
    this.stopped.throwIfAborted();
    const altered = moves
      .map(asStored)
      .filter(move => !isDeepStrictEqual(move, this.moves[move.position]));
    await this.store.putMoves(this.id, altered);
    for (const move of altered) this.moves[move.position] = move;
  }
}
