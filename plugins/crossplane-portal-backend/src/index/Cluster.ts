import type { ClusterConfig } from '../config/clusterConfig';
import type { KubeApi } from '../kube/KubeApi';
import type { Definitions } from './Definitions';
import type { Installations } from './Installations';
import type { Judgements } from './Judgements';
import type { Objects } from './Objects';
import type { Offerings } from './Offerings';
import type { Owners } from './Owners';
import type { Reachability } from './Reachability';
import type { Resources } from './Resources';
import type { Trees } from './Trees';
import type { Usages } from './Usages';

/**
 * What is known of one cluster, as parts that each answer one kind of question.
 * A function takes the parts that it uses. `ClusterWatcher` keeps them current.
 */
export interface Cluster {
  name: string;
  config: ClusterConfig;
  /** Acts as the portal itself. */
  portalApi: KubeApi;
  /** Whether its API server answers. */
  reachability: Reachability;
  /** XRDs, Compositions and their revisions. */
  definitions: Definitions;
  /** The functions and providers that it has. */
  installations: Installations;
  /** Namespaces, and the groups that each belongs to. */
  owners: Owners;
  /** XRs, claims and what they composed. */
  objects: Objects;
  usages: Usages;
  /** Which object is part of which. */
  trees: Trees;
  /** How each resource is doing, given its past and the time. */
  judgements: Judgements;
  offerings: Offerings;
  resources: Resources;
}

/** The watches whose failure is a problem of the cluster as a whole. */
export function watchesOf({
  definitions: { xrds, compositions, revisions },
  owners,
  objects,
}: Pick<Cluster, 'definitions' | 'owners' | 'objects'>) {
  return [
    xrds,
    compositions,
    revisions,
    owners.namespaces,
    ...objects.collections(),
  ];
}
