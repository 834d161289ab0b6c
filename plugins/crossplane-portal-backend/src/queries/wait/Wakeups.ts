import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalIndex } from '../../index/PortalIndex';

/** However busy a resource is, one wait reads it no more often. */
const LEAST_GAP_MS = 250;

/** Tells a wait when the index has news of its resource. News that comes during a look is kept for the next. */
export class Wakeups {
  readonly #news = new EventEmitter();
  #hasNews = false;
  readonly stop: () => void;

  constructor({ events }: PortalIndex, address: ResourceAddress) {
    const key = resourceKey(address);
    const wake = () => {
      this.#hasNews = true;
      this.#news.emit('news');
    };
    const onTree = (changed: string) => changed === key && wake();
    const onCluster = (name: string) => name === address.cluster && wake();
    const onSynced = ({ cluster }: { cluster: string }) => onCluster(cluster);
    events.on('tree', onTree).on('structure', onCluster).on('synced', onSynced);
    this.stop = () =>
      events
        .off('tree', onTree)
        .off('structure', onCluster)
        .off('synced', onSynced);
  }

  /** Resolves on news, or after so many milliseconds. It rejects with the signal's reason. */
  async next(atMostMs: number, signal: AbortSignal): Promise<void> {
    const gap = Math.min(LEAST_GAP_MS, atMostMs);
    const timer = setTimeout(() => this.#news.emit('news'), atMostMs);
    try {
      await Promise.all([
        sleep(gap, undefined, { signal }),
        this.#hasNews || once(this.#news, 'news', { signal }),
      ]);
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      this.#hasNews = false;
    }
  }
}
