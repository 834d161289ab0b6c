/*
 * The path of a change: the portal's stream, then `Mirror`, which decides what entities there
 * should be, then `EntityWriter`, which renders them and tells the catalog. The `Lease` lets one
 * replica do this at a time, and the `Ledger` tells the next one what has been written.
 * `EntityRestorer` brings back what someone deletes in the catalog.
 */

import type { AuthService, LoggerService } from '@backstage/backend-plugin-api';
import { stringifyError } from '@backstage/errors';
import type {
  CatalogService,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type { PortalClient } from '@crossplane-portal/plugin-crossplane-portal-common';
import { providerName } from './entities/names';
import { renderEntity } from './entities/renderEntity';
import type { EntityTransformer } from './extensionPoint';
import type { CatalogConfig } from './config/readConfig';
import type { Database } from './store/database';
import { Lease } from './store/Lease';
import { Ledger } from './store/Ledger';
import { EntityRestorer } from './sync/EntityRestorer';
import { EntityWriter } from './sync/EntityWriter';
import { Mirror } from './sync/Mirror';

interface ProviderOptions {
  cluster: string;
  config: CatalogConfig;
  client: PortalClient;
  catalog: CatalogService;
  auth: AuthService;
  db: Database;
  transformers: EntityTransformer[];
  logger: LoggerService;
}

/** Writes one cluster's entities, for as long as this replica holds that cluster's lease. */
export class ClusterEntityProvider implements EntityProvider {
  readonly #stopped = new AbortController();
  #running?: Promise<void>;

  constructor(private readonly options: ProviderOptions) {}

  getProviderName(): string {
    return providerName(this.options.cluster);
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const { cluster, db, logger } = this.options;
    const lease = new Lease({ db, cluster, logger });
    this.#running = lease.whileHeld(this.#stopped.signal, signal =>
      this.#write(connection, lease, signal),
    );
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    await this.#running;
  }

  async #write(
    connection: EntityProviderConnection,
    lease: Lease,
    signal: AbortSignal,
  ): Promise<void> {
    const { cluster, config, client, db, transformers, logger } = this.options;
    const ledger = new Ledger(db, cluster);
    const written = await ledger.read();
    logger.info(
      `This replica now writes the entities of the cluster ${cluster}`,
    );

    const writer = new EntityWriter({
      connection,
      ledger,
      lease,
      logger,
      signal,
      locationKey: this.getProviderName(),
      render: source => renderEntity(source, config, transformers),
    });
    const mirror = new Mirror({
      cluster,
      config,
      client,
      written,
      writer,
      logger,
      signal,
    });

    const restoring = new EntityRestorer({
      ...this.options,
      writer,
      location: this.getProviderName(),
    }).run(signal);

    let lastProblem: string | undefined;
    await client.follow({
      query: { cluster },
      signal,
      onOpen: () => {
        lastProblem = undefined;
        mirror.open();
      },
      onEvent: event => mirror.apply(event),
      onError: error => {
        const problem = stringifyError(error);
        if (problem === lastProblem) return;
        lastProblem = problem;
        logger.warn(
          `Cannot follow the cluster ${cluster}, and will keep trying: ${problem}`,
        );
      },
    });
    await restoring;
    await writer.idle();
  }
}
