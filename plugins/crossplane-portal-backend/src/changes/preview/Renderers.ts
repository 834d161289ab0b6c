import { ServiceUnavailableError } from '@backstage/errors';
import {
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalConfig } from '../../config/readConfig';
import type { Cluster } from '../../index/Cluster';
import { functionEndpoints } from '../../kube/functionEndpoints';
import { ServedKinds, type KindLookup } from '../../kube/ServedKinds';
import { coded } from '../../model/errors';
import { BackgroundLauncher } from '../../renderer/BackgroundLauncher';
import { FunctionRelay } from '../../renderer/FunctionRelay';
import { Renderer } from '../../renderer/Renderer';
import { RendererError } from '../../renderer/RendererError';
import { Turns } from '../../renderer/Turns';
import { ClusterReader } from './ClusterReader';
import { nameOf } from './objects';
import type { RenderingCluster } from './predict';

/** What is the same for every resource, so that many previews in a row can read it once. */
export interface Lookups {
  kinds: KindLookup;
  endpoints(): Promise<Map<string, string>>;
  revisions: Pick<ClusterReader, 'get'>;
}

export interface Rendering {
  /** Whose turn it is. */
  caller: string;
  /** Aborts when nobody waits for the result any more. */
  signal?: AbortSignal;
  /** Objects that the change creates besides the XR. */
  planned?: JsonObject[];
  lookups?: Lookups;
  /** Nobody is waiting at a screen for it. */
  background?: boolean;
}

/**
 * Lends a cluster's renderer to one preview at a time. A preview runs one process
 * after another, so the number of turns bounds the processes of a replica.
 */
export class Renderers {
  readonly #turns: Turns;
  readonly #renderers = new Map<string, Renderer>();
  readonly #kinds = new Map<string, ServedKinds>();
  readonly #background = new BackgroundLauncher();
  readonly #stopped = new AbortController();

  constructor(
    private readonly limits: Pick<
      PortalConfig['limits'],
      'concurrentPreviews' | 'previewSeconds'
    >,
  ) {
    this.#turns = new Turns(limits.concurrentPreviews);
  }

  /** How many previews one caller can have running. */
  get placesPerCaller(): number {
    return this.#turns.placesPerCaller;
  }

  /** Each is read when it is first asked for, and never again. */
  lookupsOf({ name, portalApi }: Pick<Cluster, 'name' | 'portalApi'>): Lookups {
    const served = this.#kinds.get(name) ?? new ServedKinds(portalApi);
    this.#kinds.set(name, served);
    const kinds = served.lookup();
    let endpoints: ReturnType<typeof functionEndpoints> | undefined;
    return {
      kinds,
      endpoints: () => (endpoints ??= functionEndpoints(portalApi)),
      revisions: new ClusterReader(portalApi, kinds),
    };
  }

  /** Throws a `RendererError` where there is no renderer, or no time left. The wait for a turn counts as time. */
  async use<Result>(
    cluster: Pick<Cluster, 'name' | 'config' | 'portalApi' | 'objects'>,
    { caller, signal: left, planned, lookups, background }: Rendering,
    work: (
      cluster: RenderingCluster & { reader: ClusterReader },
    ) => Promise<Result>,
  ): Promise<Result> {
    const { name, config, portalApi, objects } = cluster;
    if (!config.preview)
      throw new RendererError(
        `Previews are not set up for the cluster ${name}.`,
      );
    const renderer =
      this.#renderers.get(name) ?? new Renderer(config.preview.renderer);
    this.#renderers.set(name, renderer);

    const { kinds, endpoints } = lookups ?? this.lookupsOf(cluster);
    const relay = new FunctionRelay({
      ...config.preview,
      endpointOf: async wanted => (await endpoints()).get(wanted),
    });
    const { previewSeconds } = this.limits;
    const deadline = new AbortController();
    const timer = setTimeout(
      () =>
        deadline.abort(
          new RendererError(`The preview took more than ${previewSeconds} s.`),
        ),
      previewSeconds * 1000,
    );
    const signal = AbortSignal.any(
      [deadline.signal, relay.signal, this.#stopped.signal, left ?? []].flat(),
    );
    const by = background ? this.#background.launch : undefined;
    const rendering = {
      reader: new ClusterReader(portalApi, kinds, planned),
      xrdOf(object: JsonObject) {
        const { xrd } = objects.defined(nameOf(object)) ?? {};
        return xrd?.composite.kind === object.kind ? xrd : undefined;
      },
      async render(...[input, names]: Parameters<RenderingCluster['render']>) {
        const functions = [];
        for (const one of names)
          functions.push({ name: one, address: await relay.addressOf(one) });
        return renderer.render({ ...input, functions }, signal, by);
      },
    };
    try {
      return await this.#turns.take(caller, signal, () =>
        // A read of the cluster has a longer timeout of its own.
        Promise.race([work(rendering), rejectionOf(signal)]),
      );
    } finally {
      clearTimeout(timer);
      await relay.close();
    }
  }

  /** Ends every renderer that runs. */
  stop(): void {
    this.#stopped.abort(
      coded(ServiceUnavailableError, refusal('shutting-down')),
    );
    this.#background.stop();
  }
}

function rejectionOf(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );
}
