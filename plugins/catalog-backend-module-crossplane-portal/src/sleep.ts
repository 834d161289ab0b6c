import { setTimeout } from 'node:timers/promises';

/** Ends early, and quietly, when aborted. */
export async function sleep(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => undefined);
}
