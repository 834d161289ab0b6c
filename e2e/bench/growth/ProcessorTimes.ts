import { expect } from '@playwright/test';
import { Portal } from '../../harness';
import { record } from '../measure';
import { count } from '../scale';

export const GROWTH = 10;
const MAX_RATIO = 15;
/** The least time of these counts: the first round is still being compiled, and nothing makes one too fast. */
export const ROUNDS = 4;

export interface Call {
  user?: string;
  method?: string;
  path: string;
  body?: unknown;
  /** Any other status fails the run, so that no refusal passes for quick work. */
  status?: number;
}

/** The processor time that routes take at two sizes. The plugin runs in this process, and the API server in another. */
export class ProcessorTimes {
  readonly #least = new Map<string, Map<number, number>>();

  constructor(private readonly portal: Portal) {}

  async of(route: string, size: number, work: () => Promise<unknown>) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    const times = this.#least.get(route) ?? new Map<number, number>();
    const ms = Math.min(times.get(size) ?? Infinity, (user + system) / 1000);
    this.#least.set(route, times.set(size, ms));
  }

  async call(route: string, size: number, call: Call): Promise<void> {
    const { user = 'platform-admin', method, path, status = 200 } = call;
    const body = JSON.stringify(call.body);
    let reply = { status: 0, text: '' };
    await this.of(route, size, async () => {
      const response = await this.portal.api(user, path, { method, body });
      reply = { status: response.status, text: await response.text() };
    });
    expect(reply.status, `${route}: ${reply.text.slice(0, 500)}`).toBe(status);
  }

  record(input: string, n: number): void {
    for (const [route, times] of this.#least) {
      const at = (size: number) => ({
        name: count(size),
        value: times.get(size) ?? NaN,
      });
      record({
        name: `Growth, ${input}: ${route}`,
        subject: at(GROWTH * n),
        baseline: at(n),
        unit: 'ms',
        target: { ratio: MAX_RATIO },
      });
    }
  }
}
