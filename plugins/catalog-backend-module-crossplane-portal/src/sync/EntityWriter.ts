import { createHash } from 'node:crypto';
import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { toError } from '@backstage/errors';
import type { EntityProviderConnection } from '@backstage/plugin-catalog-node';
import type { EntitySource } from '../extensionPoint';
import { sleep } from '../sleep';
import type { Lease } from '../store/Lease';
import type { Ledger, LedgerEntry } from '../store/Ledger';

interface WriterOptions {
  connection: Pick<EntityProviderConnection, 'applyMutation'>;
  ledger: Pick<Ledger, 'add' | 'drop'>;
  lease: Pick<Lease, 'renew'>;
  render: (source: EntitySource) => Promise<Entity | undefined>;
  locationKey: string;
  logger: LoggerService;
  signal: AbortSignal;
  retryMs?: number;
}

/** An entity's ref, and what to make it from; nothing to remove it. */
type Change = [ref: string, source: EntitySource | undefined];

const BATCH_SIZE = 200;
const GATHER_MS = 25;

function ledgerEntry(ref: string, source: EntitySource): LedgerEntry {
  return source.kind === 'Resource'
    ? { ref, offering: source.resource.offering, resource: source.resource }
    : { ref, offering: source.offering.name };
}

/** Turns changes into delta mutations: the latest for each entity, in batches, and only if it differs. */
export class EntityWriter {
  readonly #pending = new Map<string, EntitySource | undefined>();
  /** Changes that failed, until they are retried or a newer one replaces them. */
  readonly #failed = new Map<string, EntitySource | undefined>();
  readonly #hashes = new Map<string, string>();
  /** The latest of each entity that there should be. */
  readonly #sources = new Map<string, EntitySource>();
  #draining?: Promise<void>;
  #retry?: Promise<void>;

  constructor(private readonly options: WriterOptions) {}

  set(ref: string, source: EntitySource | undefined): void {
    if (source) this.#sources.set(ref, source);
    else this.#sources.delete(ref);
    this.#failed.delete(ref);
    this.#pending.set(ref, source);
    this.#draining ??= this.#drain();
  }

  /** The refs of the entities that the catalog has accepted. */
  written(): string[] {
    return [...this.#hashes.keys()];
  }

  /** Writes an entity again although it has not changed, unless it has been removed meanwhile. */
  rewrite(ref: string): void {
    const source = this.#sources.get(ref);
    if (!source) return;
    this.#hashes.delete(ref);
    this.set(ref, source);
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    const { signal, logger } = this.options;
    await sleep(GATHER_MS, signal);
    while (this.#pending.size && !signal.aborted) {
      const batch: Change[] = [];
      for (const change of this.#pending) {
        this.#pending.delete(change[0]);
        if (batch.push(change) === BATCH_SIZE) break;
      }
      try {
        await this.#write(batch);
      } catch (error) {
        logger.error(
          'Cannot write to the catalog, and will try again',
          toError(error),
        );
        batch.forEach(change => this.#retryLater(change));
      }
    }
    this.#draining = undefined;
  }

  async #write(batch: Change[]): Promise<void> {
    const { connection, ledger, lease, render, locationKey, logger } =
      this.options;
    const added: { entry: LedgerEntry; entity: Entity; hash: string }[] = [];
    const removed: string[] = [];
    for (const [ref, source] of batch) {
      try {
        const entity = source && (await render(source));
        if (!entity) {
          removed.push(ref);
          continue;
        }
        const hash = createHash('sha256')
          .update(JSON.stringify(entity))
          .digest('base64');
        if (this.#hashes.get(ref) !== hash)
          added.push({ entry: ledgerEntry(ref, source), entity, hash });
      } catch (error) {
        logger.error(
          `Cannot make the entity ${ref}, so the catalog keeps what it has`,
          toError(error),
        );
        this.#retryLater([ref, source]);
      }
    }
    if (!added.length && !removed.length) return;
    // A replica that was frozen for a while must not overwrite its successor's work.
    if (!(await lease.renew())) return;

    // If a step fails, what the catalog holds for these is no longer known.
    for (const ref of [...removed, ...added.map(({ entry }) => entry.ref)])
      this.#hashes.delete(ref);
    await ledger.add(added.map(({ entry }) => entry));
    await connection.applyMutation({
      type: 'delta',
      added: added.map(({ entity }) => ({ entity, locationKey })),
      removed: removed.map(entityRef => ({ entityRef, locationKey })),
    });
    await ledger.drop(removed);
    for (const { entry, hash } of added) this.#hashes.set(entry.ref, hash);
  }

  #retryLater([ref, source]: Change): void {
    const { signal, retryMs = 10_000 } = this.options;
    if (this.#pending.has(ref)) return;
    this.#failed.set(ref, source);
    this.#retry ??= sleep(retryMs, signal).then(() => {
      this.#retry = undefined;
      for (const change of [...this.#failed]) this.set(...change);
    });
  }
}
