import { Collection } from '../kube/Collection';
import { SECRETS } from '../model/kinds';
import type { Metadata } from '../model/kubeObject';
import type { SecretCandidate } from '../model/secretCandidates';
import { isOwnedAsNamed } from '../model/secretOwnership';
import type { Cluster } from './Cluster';

interface SecretState {
  version: string;
  owners: Metadata['ownerReferences'];
}

type Listener = (
  previous: SecretState | undefined,
  next: SecretState | undefined,
) => void;

/** Watches Secrets by name, without their data, and only while someone is looking. */
export class SecretWatches {
  readonly #watches = new Map<
    string,
    { collection: Collection<SecretState>; listeners: Set<Listener> }
  >();

  /** Returns the function that ends the watch. */
  watch(
    cluster: Pick<Cluster, 'name' | 'portalApi'>,
    candidate: SecretCandidate,
    onChange: () => void,
  ): () => void {
    const { namespace, name } = candidate;
    const key = `${cluster.name}/${namespace}/${name}`;
    const listeners = this.#watches.get(key)?.listeners ?? new Set<Listener>();
    const collection =
      this.#watches.get(key)?.collection ??
      new Collection<SecretState>({
        api: cluster.portalApi,
        type: () => SECRETS,
        slices: [{ namespace, fieldSelector: `metadata.name=${name}` }],
        metadataOnly: true,
        project: ({ metadata }) => ({
          version: metadata.resourceVersion,
          owners: metadata.ownerReferences,
        }),
        onChange: (previous, next) =>
          listeners.forEach(notify => notify(previous, next)),
      });
    this.#watches.set(key, { collection, listeners });

    // When someone else's Secret changes is not the caller's to know.
    const listener: Listener = (previous, next) => {
      if (
        previous?.version !== next?.version &&
        [previous, next].some(state => isOwnedAsNamed(candidate, state?.owners))
      )
        onChange();
    };
    listeners.add(listener);
    return () => {
      if (!listeners.delete(listener) || listeners.size) return;
      collection.stop();
      this.#watches.delete(key);
    };
  }
}
