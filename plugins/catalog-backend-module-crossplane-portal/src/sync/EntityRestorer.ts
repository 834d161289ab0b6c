import type { AuthService, LoggerService } from '@backstage/backend-plugin-api';
import { ANNOTATION_LOCATION } from '@backstage/catalog-model';
import { stringifyError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { sleep } from '../sleep';
import type { EntityWriter } from './EntityWriter';

interface RestorerOptions {
  catalog: Pick<CatalogService, 'queryEntities' | 'getEntitiesByRefs'>;
  auth: Pick<AuthService, 'getOwnServiceCredentials'>;
  writer: Pick<EntityWriter, 'written' | 'rewrite'>;
  /** What the provider's entities are annotated with. */
  location: string;
  logger: LoggerService;
}

const ROUND_MS = 10_000;
const MAX_ROUNDS_BETWEEN_SEARCHES = 30;
/** A catalog that gains more than this in a round is still working through its queue. */
const CATCHING_UP = 100;
const REFS_PER_QUERY = 500;

/**
 * Writes again the entities that someone deleted in the catalog, which tells a provider
 * nothing of that. Each round only counts them. Finding out which are missing reads them
 * all, so that is done when the count is newly off, and otherwise ever more rarely.
 */
export class EntityRestorer {
  #held = 0;
  #shortfall = 0;
  #roundsWaited = 0;
  #roundsToWait = MAX_ROUNDS_BETWEEN_SEARCHES;

  constructor(private readonly options: RestorerOptions) {}

  async run(signal: AbortSignal): Promise<void> {
    let lastProblem: string | undefined;
    for (;;) {
      await sleep(ROUND_MS, signal);
      if (signal.aborted) return;
      const problem = await this.check().then(() => undefined, stringifyError);
      if (problem && problem !== lastProblem && !signal.aborted)
        this.options.logger.warn(
          `Cannot look for deleted entities, and will keep trying: ${problem}`,
        );
      lastProblem = problem;
    }
  }

  /** One round. */
  async check(): Promise<void> {
    const { catalog, auth, writer, location } = this.options;
    const written = writer.written();
    if (!written.length) return;
    const credentials = await auth.getOwnServiceCredentials();
    const { totalItems } = await catalog.queryEntities(
      {
        filter: { [`metadata.annotations.${ANNOTATION_LOCATION}`]: location },
        fields: ['kind'],
        limit: 1,
      },
      { credentials },
    );
    if (!this.#isSearchDue(totalItems, written.length - totalItems)) return;

    for (let at = 0; at < written.length; at += REFS_PER_QUERY) {
      const entityRefs = written.slice(at, at + REFS_PER_QUERY);
      const { items } = await catalog.getEntitiesByRefs(
        { entityRefs, fields: ['kind'] },
        { credentials },
      );
      entityRefs.forEach((ref, i) => items[i] || writer.rewrite(ref));
    }
  }

  #isSearchDue(held: number, shortfall: number): boolean {
    const gained = held - this.#held;
    this.#held = held;
    if (gained > CATCHING_UP) return false;
    if (shortfall !== this.#shortfall) {
      this.#shortfall = shortfall;
      this.#roundsWaited = 0;
      // Even a count that is right can hide one entity too few behind one too many.
      this.#roundsToWait = shortfall ? 1 : MAX_ROUNDS_BETWEEN_SEARCHES;
    }
    if (++this.#roundsWaited < this.#roundsToWait) return false;
    this.#roundsWaited = 0;
    this.#roundsToWait = Math.min(
      2 * this.#roundsToWait,
      MAX_ROUNDS_BETWEEN_SEARCHES,
    );
    return true;
  }
}
