import type { LoggerService } from '@backstage/backend-plugin-api';
import { stringifyError } from '@backstage/errors';
import type {
  OfferingDetail,
  PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { sleep } from '../sleep';

interface LoaderOptions {
  cluster: string;
  client: Pick<PortalClient, 'getOffering'>;
  onLoad: (offering: OfferingDetail) => void;
  logger: LoggerService;
  signal: AbortSignal;
}

const AT_ONCE = 4;
const TIMEOUT_MS = 30_000;
const MAX_RETRY_MS = 300_000;

interface Load {
  name: string;
  retryMs: number;
}

/** Fetches offerings' schemas beside the stream, so that one that fails holds up nothing. */
export class OfferingLoader {
  /** The newest load of each offering. The reply to any other is out of date. */
  readonly #wanted = new Map<string, Load>();
  readonly #queue: Load[] = [];
  #running = 0;

  constructor(private readonly options: LoaderOptions) {}

  load(name: string): void {
    const load = { name, retryMs: 1000 };
    this.#wanted.set(name, load);
    this.#enqueue(load);
  }

  forget(matches: (name: string) => boolean): void {
    for (const name of this.#wanted.keys())
      if (matches(name)) this.#wanted.delete(name);
  }

  #enqueue(load: Load): void {
    this.#queue.push(load);
    if (this.#running < AT_ONCE) void this.#work();
  }

  async #work(): Promise<void> {
    this.#running++;
    for (let load = this.#queue.shift(); load; load = this.#queue.shift()) {
      if (this.#isWanted(load)) await this.#fetch(load);
    }
    this.#running--;
  }

  #isWanted(load: Load): boolean {
    return this.#wanted.get(load.name) === load && !this.options.signal.aborted;
  }

  async #fetch(load: Load): Promise<void> {
    const { cluster, client, onLoad, logger, signal } = this.options;
    try {
      const offering = await client.getOffering({
        params: { cluster, offering: load.name },
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (this.#isWanted(load)) onLoad(offering);
    } catch (error) {
      if (!this.#isWanted(load)) return;
      logger.warn(
        `Cannot read the offering ${load.name}, and will try again: ${stringifyError(error)}`,
      );
      void sleep(load.retryMs, signal).then(() => this.#enqueue(load));
      load.retryMs = Math.min(load.retryMs * 2, MAX_RETRY_MS);
    }
  }
}
