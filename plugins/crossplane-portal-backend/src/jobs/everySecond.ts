import { setTimeout as sleep } from 'node:timers/promises';

const TICK_MS = 1000;
const RETRY_MS = 30_000;

/** Runs rounds one after another, and rests after one that fails. Returns the function that stops it, which waits for the last. */
export function everySecond(
  round: (now: number) => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopped = new AbortController();
  async function run({ signal }: AbortController) {
    let pause = TICK_MS;
    while (await sleep(pause, true, { signal }).catch(() => false)) {
      try {
        await round(Date.now());
        pause = TICK_MS;
      } catch (error) {
        onError(error);
        pause = RETRY_MS;
      }
    }
  }
  const running = run(stopped);
  return () => {
    stopped.abort();
    return running;
  };
}
