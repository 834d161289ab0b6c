import {
  annotations,
  LAST_APPLIED,
  NO_NAMESPACE,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterConfig } from '../config/clusterConfig';
import { Collection } from '../kube/Collection';
import type { KubeApi } from '../kube/KubeApi';
import { refsIn } from '../model/entityRefs';
import { NAMESPACES } from '../model/kinds';
import type { Metadata } from '../model/kubeObject';

export interface Namespace {
  name: string;
  owners: string[];
  environment?: string;
  terminating: boolean;
  /** Its name, labels and annotations, for values from context. */
  metadata: JsonObject;
}

function contextOf({ name, labels = {}, annotations: all = {} }: Metadata) {
  const { [LAST_APPLIED]: _, ...rest } = all;
  return { name, labels, annotations: rest };
}

interface OwnersOptions {
  config: Pick<ClusterConfig, 'namespaces' | 'owners' | 'environment'>;
  api: KubeApi;
  defaultOwner: string;
}

/** The namespaces of one cluster, and the groups that each belongs to. */
export class Owners {
  readonly namespaces: Collection<Namespace>;
  readonly #config: OwnersOptions['config'];
  readonly #defaultOwner: string;
  #known = false;

  constructor(
    { config, api, defaultOwner }: OwnersOptions,
    onChange: (namespace?: string) => void,
  ) {
    this.#config = config;
    this.#defaultOwner = defaultOwner;
    this.namespaces = new Collection<Namespace>({
      api,
      type: () => NAMESPACES,
      // Watching by name needs only a rule with `resourceNames`.
      slices: config.namespaces
        ?.filter(name => name !== NO_NAMESPACE)
        .map(name => ({ fieldSelector: `metadata.name=${name}` })),
      metadataOnly: true,
      project: ({ metadata }) => ({
        name: metadata.name,
        owners: refsIn(metadata.annotations?.['backstage.io/owner'], 'group'),
        environment: metadata.annotations?.[annotations.environment]?.trim(),
        terminating: metadata.deletionTimestamp !== undefined,
        metadata: contextOf(metadata),
      }),
      onChange: (previous, next) => {
        if (
          String(previous?.owners) !== String(next?.owners) ||
          previous?.environment !== next?.environment
        )
          onChange((next ?? previous)?.name);
      },
      onStatus: () => onChange(),
    });
  }

  /** Whether the cluster has listed its namespaces, or has said that it will not. */
  get known(): boolean {
    // What was listed is kept through a later failure of the watch.
    const { state } = this.namespaces.status;
    this.#known ||= state !== 'loading' && state !== 'failed';
    return this.#known;
  }

  of(namespace: string): string[] {
    if (Object.hasOwn(this.#config.owners, namespace))
      return this.#config.owners[namespace];
    return this.namespaces.get(undefined, namespace)?.owners ?? [];
  }

  /** False where the portal has not read the namespace, and so cannot tell. */
  isUnowned(namespace: string): boolean {
    return (
      !!this.namespaces.get(undefined, namespace) && !this.of(namespace).length
    );
  }

  /** The one owner that summaries and entities name. */
  shownFor(namespace: string): string {
    return this.of(namespace)[0] ?? this.#defaultOwner;
  }

  /** A name such as `staging`: the namespace's own, or else the cluster's. */
  environmentOf(namespace: string): string | undefined {
    const own = this.namespaces.get(undefined, namespace)?.environment;
    return own || this.#config.environment;
  }

  /** Those of the cluster and of its namespaces, by name. */
  environments(): string[] {
    const all = this.namespaces.values().map(({ environment }) => environment);
    return [...new Set([...all, this.#config.environment])]
      .flatMap(environment => environment || [])
      .sort();
  }

  /** Whether the portal serves a namespace at all. */
  covers(namespace: string): boolean {
    return this.#config.namespaces?.includes(namespace) ?? true;
  }

  /** Those that a resource could be created in. */
  names(): string[] {
    const names =
      this.namespaces.status.state === 'forbidden'
        ? Object.keys(this.#config.owners)
        : this.namespaces
            .values()
            .filter(({ terminating }) => !terminating)
            .map(({ name }) => name);
    return names.filter(name => this.covers(name)).sort();
  }
}
