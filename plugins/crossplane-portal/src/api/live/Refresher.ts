import type { Query, QueryClient, QueryKey } from '@tanstack/react-query';

const MIN_REST_MS = 200;

/**
 * Reads queries again after a change. A read that is under way may predate the
 * change, so another always follows it; a burst of changes costs one more read.
 */
export class Refresher {
  /** The queries being refreshed, and whether each needs another read. */
  private readonly due = new Map<Query, boolean>();

  constructor(private readonly queries: QueryClient) {}

  refresh(queryKey?: QueryKey) {
    for (const query of this.queries.getQueryCache().findAll({ queryKey }))
      this.refreshQuery(query);
  }

  refreshQuery(query: Query) {
    const running = this.due.has(query);
    this.due.set(query, true);
    if (!running) void this.run(query);
  }

  private async run(query: Query) {
    while (this.due.get(query)) {
      while (query.state.fetchStatus === 'fetching') await this.changeOf(query);
      this.due.set(query, false);
      const started = Date.now();
      await this.queries.invalidateQueries({
        predicate: other => other === query,
      });
      // Resting longer after a slow read keeps a busy cluster from saturating the backend.
      const rest = Math.max(MIN_REST_MS, 2 * (Date.now() - started));
      await new Promise(resolve => setTimeout(resolve, Math.min(rest, 5000)));
    }
    this.due.delete(query);
  }

  private changeOf(query: Query): Promise<void> {
    return new Promise(resolve => {
      const stop = this.queries.getQueryCache().subscribe(event => {
        if (event.query !== query) return;
        stop();
        resolve();
      });
    });
  }
}
