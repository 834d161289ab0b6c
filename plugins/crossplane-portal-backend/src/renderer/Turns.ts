interface Waiter {
  caller: string;
  start(): void;
}

/**
 * Shares a number of places among callers. Nobody holds more than half of them,
 * and callers are served in rotation, so however long one's queue is, it delays
 * another by one turn at most.
 */
export class Turns {
  readonly #waiting = new Set<Waiter>();
  /** The caller in each taken place. */
  readonly #running: string[] = [];
  /** When each caller who still runs or waits was last served, or else arrived. */
  readonly #served = new Map<string, number>();
  #clock = 0;

  constructor(private readonly places: number) {}

  get placesPerCaller(): number {
    return Math.ceil(this.places / 2);
  }

  /** Runs `work` in the caller's turn. An abort while it waits rejects at once. */
  async take<Result>(
    caller: string,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const waiter = { caller, start: resolve };
      signal.addEventListener('abort', () => {
        if (!this.#waiting.delete(waiter)) return;
        this.#forgetIfIdle(caller);
        reject(signal.reason);
      });
      if (!this.#served.has(caller)) this.#served.set(caller, ++this.#clock);
      this.#waiting.add(waiter);
      this.#serve();
    });
    try {
      return await work();
    } finally {
      this.#running.splice(this.#running.indexOf(caller), 1);
      this.#forgetIfIdle(caller);
      this.#serve();
    }
  }

  #serve(): void {
    if (this.#running.length >= this.places) return;
    const held = (caller: string) =>
      this.#running.filter(other => other === caller).length;
    const served = ({ caller }: Waiter) => this.#served.get(caller) ?? 0;
    const [next] = [...this.#waiting]
      .filter(({ caller }) => held(caller) < this.placesPerCaller)
      .sort((a, b) => served(a) - served(b));
    if (!next) return;
    this.#waiting.delete(next);
    this.#running.push(next.caller);
    this.#served.set(next.caller, ++this.#clock);
    next.start();
  }

  #forgetIfIdle(caller: string): void {
    const busy =
      this.#running.includes(caller) ||
      [...this.#waiting].some(waiter => waiter.caller === caller);
    if (!busy) this.#served.delete(caller);
  }
}
