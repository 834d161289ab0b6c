import {
  NO_NAMESPACE,
  type ObjectName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { Collection } from '../kube/Collection';
import type { KubeApi } from '../kube/KubeApi';
import { objectKey } from '../model/kinds';
import {
  CLUSTER_USAGES,
  LEGACY_USAGES,
  readUsage,
  USAGES,
  type Usage,
} from '../model/usage';

/** One cluster's Usages, by the object that each protects. */
export class Usages {
  readonly #collections: Collection<Usage>[];
  readonly #byTarget = new Map<string, Set<Usage>>();

  constructor(
    api: KubeApi,
    namespaces: string[] | undefined,
    onChange: (target: ObjectName) => void,
  ) {
    const clusterWide = namespaces?.includes(NO_NAMESPACE) ?? true;
    const slices = namespaces
      ?.filter(name => name !== NO_NAMESPACE)
      .map(namespace => ({ namespace }));
    this.#collections = [
      USAGES,
      ...(clusterWide ? [CLUSTER_USAGES, LEGACY_USAGES] : []),
    ].map(
      type =>
        new Collection({
          api,
          type: () => type,
          slices: type.namespaced ? slices : undefined,
          project: readUsage,
          onChange: (previous, next) => {
            this.#replace(previous, next);
            for (const usage of [previous, next])
              if (usage?.of) onChange(usage.of);
          },
        }),
    );
  }

  of(object: ObjectName): Usage[] {
    return [...(this.#byTarget.get(objectKey(object)) ?? [])];
  }

  /** Why some Usages that matter in a namespace may be unknown. A kind that the cluster lacks hides none. */
  problemsIn(namespace: string | undefined): string[] {
    return this.#collections
      .map(collection => collection.statusIn(namespace))
      .filter(({ state }) => state !== 'synced' && state !== 'absent')
      .map(({ problem }) => problem ?? 'The portal is still reading them.');
  }

  stop(): void {
    for (const collection of this.#collections) collection.stop();
  }

  #replace(previous: Usage | undefined, next: Usage | undefined): void {
    if (previous?.of) {
      const key = objectKey(previous.of);
      const usages = this.#byTarget.get(key);
      if (usages?.delete(previous) && !usages.size) this.#byTarget.delete(key);
    }
    if (next?.of) {
      const key = objectKey(next.of);
      this.#byTarget.set(
        key,
        (this.#byTarget.get(key) ?? new Set<Usage>()).add(next),
      );
    }
  }
}
