/**
 * Gives up on `work` after some seconds or once `cancelled`, whether or not it heeds its signal.
 * After the work has succeeded, only `cancelled` can still abort that signal.
 */
export async function within<Result>(
  seconds: number,
  cancelled: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  cancelled?.throwIfAborted();
  const deadline = new AbortController();
  const signal = cancelled
    ? AbortSignal.any([deadline.signal, cancelled])
    : deadline.signal;
  const timer = setTimeout(
    () => deadline.abort(new Error(`no answer within ${seconds} s`)),
    seconds * 1000,
  );
  let giveUp = () => {};
  try {
    return await new Promise((resolve, reject) => {
      giveUp = () => reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      work(signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', giveUp);
  }
}
