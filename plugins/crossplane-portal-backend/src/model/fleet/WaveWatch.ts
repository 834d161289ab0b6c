/*
 * Judges the resources of a wave over time. It counts only what it has seen, so
 * a new one, after a pause or a crash, starts each timeout and soak afresh.
 */
import { healthOf, isReady, isSettled } from '../health/health';
import { findCondition } from '../kubeObject';
import type { Resource } from '../resource';
import { composedIn, type Tree } from '../tree';

export type Sighting =
  | { type: 'gone' }
  /** The index may be out of date. */
  | { type: 'unseen' }
  /** Crossplane has yet to compose it as it is now, on the revision. */
  | { type: 'behind' }
  | { type: 'unready' }
  /** `since` changes if it was not ready for a moment between two sightings of one generation. */
  | { type: 'ready'; generation?: number; since: string };

export type Standing =
  | { type: 'waiting' | 'soaking'; until: number }
  | { type: 'passed' }
  | { type: 'overdue'; was: 'unseen' | 'behind' | 'unready' }
  | { type: 'relapsed' };

/** Without a revision, as in a hold, it need only be pinned. */
export function sightingOf(
  { summary }: Pick<Resource, 'summary'>,
  tree: Tree,
  revision: string | undefined,
): Sighting {
  if (summary.stale) return { type: 'unseen' };
  if (summary.health === 'deleting') return { type: 'gone' };
  const xr = composedIn(tree)?.object;
  if (!xr?.composition?.pinned) return { type: 'behind' };
  if (!revision) return { type: 'ready', since: '' };
  if (xr.composition.revision !== revision) return { type: 'behind' };
  if (/failing|degraded|paused/.test(summary.health) || !isReady(xr))
    return { type: 'unready' };
  if (!isSettled(tree) || healthOf(tree) !== 'ready') return { type: 'behind' };
  const since = ['Ready', 'Synced']
    .map(type => findCondition(xr.conditions, type)?.lastTransitionTime)
    .join();
  return { type: 'ready', generation: xr.generation, since };
}

interface Clock {
  waitingSince: number;
  ready?: { at: number; generation?: number; since: string };
}

export class WaveWatch {
  readonly #clocks = new Map<number, Clock>();

  constructor(private readonly limits: { timeoutMs: number; soakMs: number }) {}

  /** Takes a move's position, and what its resource looks like now. */
  observe(
    move: number,
    sighting: Exclude<Sighting, { type: 'gone' }>,
    now: number,
  ): Standing {
    const { timeoutMs, soakMs } = this.limits;
    const clock = this.#clocks.get(move) ?? { waitingSince: now };
    this.#clocks.set(move, clock);
    const { ready } = clock;

    if (sighting.type === 'ready') {
      const { generation, since } = sighting;
      const same = ready && ready.generation === generation;
      if (same && ready.since !== since) return { type: 'relapsed' };
      // An edit meanwhile starts the soak over.
      clock.ready = same ? ready : { at: now, generation, since };
      const until = clock.ready.at + soakMs;
      return now < until ? { type: 'soaking', until } : { type: 'passed' };
    }
    if (ready && sighting.type === 'unready') return { type: 'relapsed' };
    if (ready) this.#clocks.set(move, { waitingSince: now });
    const until = (ready ? now : clock.waitingSince) + timeoutMs;
    return now < until
      ? { type: 'waiting', until }
      : { type: 'overdue', was: sighting.type };
  }
}
