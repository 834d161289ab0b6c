import type { LoggerService } from '@backstage/backend-plugin-api';
import type {
  ClusterStatus,
  OfferingDetail,
  PortalClient,
  ResourceSummary,
  StreamEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { offeringEntityRef } from '../entities/names';
import { isSelected, type CatalogConfig } from '../config/readConfig';
import type { LedgerEntry } from '../store/Ledger';
import type { EntityWriter } from './EntityWriter';
import { OfferingLoader } from './OfferingLoader';

interface MirrorOptions {
  cluster: string;
  config: CatalogConfig;
  client: Pick<PortalClient, 'getOffering'>;
  /** What the catalog held when this replica took over. */
  written: LedgerEntry[];
  writer: Pick<EntityWriter, 'set'>;
  logger: LoggerService;
  signal: AbortSignal;
}

/** How long a connection has to confirm a resource before its entity is marked stale. */
const CONFIRM_MS = 60_000;

/**
 * Decides, from one cluster's stream, which entities there should be. An entity
 * is removed only on word that its subject is gone, never for lack of word.
 */
export class Mirror {
  readonly #entries: Map<string, LedgerEntry>;
  /** The resources that the present connection has sent. */
  readonly #confirmed = new Set<string>();
  readonly #loader: OfferingLoader;
  #clusterKnown = false;
  #deadline?: NodeJS.Timeout;

  constructor(private readonly options: MirrorOptions) {
    const { config, written, signal } = options;
    this.#entries = new Map(written.map(entry => [entry.ref, entry]));
    this.#loader = new OfferingLoader({
      ...options,
      onLoad: offering => this.#setOffering(offering),
    });
    signal.addEventListener('abort', () => clearTimeout(this.#deadline));
    this.#removeWhere(
      entry =>
        !isSelected(config, entry.resource ?? entry) ||
        (!config.templates && entry.ref.startsWith('template:')),
    );
  }

  /** A new connection begins, and will send everything again. */
  open(): void {
    const { cluster, logger, signal } = this.options;
    if (signal.aborted) return;
    this.#confirmed.clear();
    this.#clusterKnown = false;
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => {
      if (!this.#clusterKnown)
        logger.warn(
          `The portal has no cluster called ${cluster}; check crossplanePortal.catalog.clusters`,
        );
      this.#markUnconfirmedStale();
    }, CONFIRM_MS);
  }

  apply({ event, data }: StreamEvent): void {
    const { cluster, config } = this.options;
    if (event === 'cluster') {
      if (data.name === cluster) this.#setCluster(data);
      return;
    }
    if (data.cluster !== cluster || !isSelected(config, data)) return;
    switch (event) {
      case 'upsert':
        if (data.uid) {
          this.#confirmed.add(data.entityRef);
          this.#setResource(data);
        } else if (this.#confirmed.has(data.entityRef)) {
          // With no uid it is only a pull request, here in the place of a resource that has gone.
          this.#remove(data.entityRef);
        }
        break;
      case 'remove':
        if (data.uid) this.#remove(data.entityRef);
        break;
      case 'synced':
        this.#removeWhere(
          ({ ref, offering }) =>
            offering === data.offering &&
            ref.startsWith('resource:') &&
            !this.#confirmed.has(ref),
        );
        break;
      case 'offering':
        if (data.summary) this.#loader.load(data.offering);
        else this.#removeOfferings(name => name === data.offering);
        break;
      default:
    }
  }

  #setCluster({ state, offerings }: ClusterStatus): void {
    this.#clusterKnown = true;
    if (state === 'unreachable') this.#markUnconfirmedStale();
    if (state !== 'connected' || !offerings) return;
    const existing = new Set(offerings);
    this.#removeOfferings(name => !existing.has(name));
  }

  #setResource(resource: ResourceSummary): void {
    const { entityRef: ref, offering } = resource;
    this.#entries.set(ref, { ref, offering, resource });
    this.options.writer.set(ref, { kind: 'Resource', resource });
  }

  #setOffering(offering: OfferingDetail): void {
    const { cluster, config, writer } = this.options;
    const templated = config.templates && offering.template && !offering.hidden;
    for (const kind of ['API', 'Template'] as const) {
      const ref = offeringEntityRef(kind, { cluster, offering: offering.name });
      // The catalog shows its entities to everyone.
      if (!offering.draft && (kind === 'API' || templated)) {
        this.#entries.set(ref, { ref, offering: offering.name });
        writer.set(ref, { kind, offering });
      } else {
        this.#remove(ref);
      }
    }
  }

  #markUnconfirmedStale(): void {
    for (const { ref, resource } of this.#entries.values()) {
      if (resource && !this.#confirmed.has(ref))
        this.#setResource({ ...resource, stale: true });
    }
  }

  #removeOfferings(matches: (name: string) => boolean): void {
    this.#loader.forget(matches);
    this.#removeWhere(({ offering }) => matches(offering));
  }

  #removeWhere(matches: (entry: LedgerEntry) => boolean): void {
    for (const entry of this.#entries.values())
      if (matches(entry)) this.#remove(entry.ref);
  }

  #remove(ref: string): void {
    this.#confirmed.delete(ref);
    if (this.#entries.delete(ref)) this.options.writer.set(ref, undefined);
  }
}
