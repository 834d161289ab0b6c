import type { ApiType } from '../model/kinds';
import type { KubeObject } from '../model/kubeObject';
import type { KubeApi, ListOptions } from './KubeApi';
import { listAndWatch, type WatchFailure } from './watch';

export type CollectionStatus =
  { state: 'loading' | 'synced'; problem?: undefined } | WatchFailure;

/** One list and watch: all of a kind, or its part in one namespace or of one name. */
export type Slice = Pick<ListOptions, 'namespace' | 'fieldSelector'>;

export type Seeing = 'listed' | 'changed' | 'deleted';

export interface CollectionOptions<T> extends Pick<
  ListOptions,
  'labelSelector' | 'metadataOnly' | 'pageSize'
> {
  api: KubeApi;
  type: () => ApiType | Promise<ApiType>;
  slices?: Slice[];
  /** Only what this returns is kept. */
  project: (object: KubeObject, type: ApiType) => T;
  /** Hears of each object in full, as it is listed, changed or deleted. */
  onObject?: (object: KubeObject, type: ApiType, how: Seeing) => void;
  onChange?: (previous: T | undefined, next: T | undefined) => void;
  onStatus?: () => void;
}

interface Part<T> {
  slice: Slice;
  items: Map<string, T>;
  status: CollectionStatus;
}

function keyOf({
  namespace = '',
  name,
}: {
  namespace?: string;
  name: string;
}): string {
  return `${namespace}/${name}`;
}

/** A watched kind. When its watch fails it keeps what it last saw. */
export class Collection<T> {
  /** Known from the first attempt to list. */
  type?: ApiType;
  readonly #parts: Part<T>[];
  #running = new AbortController();

  constructor(private readonly options: CollectionOptions<T>) {
    this.#parts = (options.slices ?? [{}]).map(slice => ({
      slice,
      items: new Map(),
      status: { state: 'loading' },
    }));
    this.restart();
  }

  /** `loading` until every slice has had its first answer, then the first failure if there is one. */
  get status(): CollectionStatus {
    const unsynced = this.#parts
      .map(part => part.status)
      .filter(({ state }) => state !== 'synced');
    return (
      unsynced.find(({ state }) => state === 'loading') ??
      unsynced[0] ?? { state: 'synced' }
    );
  }

  /** The status of the slice that holds a namespace, so that one forbidden namespace harms no other. */
  statusIn(namespace: string | undefined): CollectionStatus {
    return (
      this.#parts.find(
        ({ slice }) => namespace && slice.namespace === namespace,
      )?.status ?? this.status
    );
  }

  get(namespace: string | undefined, name: string): T | undefined {
    const key = keyOf({ namespace, name });
    return this.#parts.find(part => part.items.has(key))?.items.get(key);
  }

  get size(): number {
    return this.#parts.reduce((sum, part) => sum + part.items.size, 0);
  }

  values(): T[] {
    return this.#parts.flatMap(part => [...part.items.values()]);
  }

  /** Lists again, as after a change of version. */
  restart(): void {
    this.stop();
    this.#running = new AbortController();
    for (const part of this.#parts)
      void this.#watch(part, this.#running.signal);
  }

  stop(): void {
    this.#running.abort();
  }

  async #watch(part: Part<T>, signal: AbortSignal): Promise<void> {
    const { project, onObject, onChange, onStatus } = this.options;
    const report = (status: CollectionStatus) => {
      const changed =
        status.state !== part.status.state ||
        status.problem !== part.status.problem;
      part.status = status;
      if (changed) onStatus?.();
    };
    let listed: ApiType;

    await listAndWatch({
      ...this.options,
      ...part.slice,
      signal,
      onFailure: report,
      onList: type => {
        this.type = listed = type;
        const items = new Map<string, T>();
        return {
          visit: object => {
            items.set(keyOf(object.metadata), project(object, type));
            onObject?.(object, type, 'listed');
          },
          commit: () => {
            const previous = part.items;
            part.items = items;
            for (const [key, item] of previous)
              if (!items.has(key)) onChange?.(item, undefined);
            for (const [key, item] of items)
              onChange?.(previous.get(key), item);
            report({ state: 'synced' });
          },
        };
      },
      onEvent: (object, deleted) => {
        const key = keyOf(object.metadata);
        const previous = part.items.get(key);
        const next = deleted ? undefined : project(object, listed);
        if (next === undefined) part.items.delete(key);
        else part.items.set(key, next);
        onObject?.(object, listed, deleted ? 'deleted' : 'changed');
        onChange?.(previous, next);
      },
    });
  }
}
