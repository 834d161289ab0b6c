/** Gives some work so long to answer. Then this rejects, and its signal is aborted. */
export async function withinSeconds<Result>(
  seconds: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const waiting = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const tooLate = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`it took more than ${seconds} seconds`));
      waiting.abort();
    }, seconds * 1000).unref();
  });
  try {
    return await Promise.race([work(waiting.signal), tooLate]);
  } finally {
    clearTimeout(timer);
  }
}
