import {
  annotations,
  resourceEntityRef,
  resourceKey,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import { refsIn } from '../../model/entityRefs';
import { expiryIn } from '../../model/expiry';
import { stringAt } from '../../model/kubeObject';
import type { Resource } from '../../model/resource';
import {
  pullRequestOf,
  type PullRequestRecord,
} from '../../store/pullRequestRecord';

/** A resource that is in its cluster. Its summary names the pull request that is pending for it, if any. */
export interface ListedResource extends Resource {
  type: 'resource';
}

/** A resource that a pull request asks for and that its cluster has yet to get. */
export interface PendingRequest extends Omit<Resource, 'summary'> {
  type: 'request';
  /** What is known of it so far. It has no UID, since there is no object. */
  summary: Omit<ResourceSummary, 'uid'>;
  record: PullRequestRecord;
}

/** A row of the list of resources. */
export type Listed = ListedResource | PendingRequest;

type Picture = Pick<Cluster, 'offerings' | 'owners' | 'reachability'>;

/** The summary of a resource that has only been asked for. */
export function requestedSummaryOf(
  { offerings, owners, reachability }: Picture,
  {
    address,
    manifest,
    createdAt,
  }: Pick<PullRequestRecord, 'address' | 'manifest' | 'createdAt'>,
): PendingRequest['summary'] {
  const annotation = (key: string) =>
    stringAt(manifest, 'metadata', 'annotations', key);
  return {
    ...address,
    offeringTitle: offerings.get(address.offering)?.title,
    owner: owners.shownFor(address.namespace),
    owners: owners.of(address.namespace),
    environment: owners.environmentOf(address.namespace),
    stale: reachability.status.state === 'unreachable',
    kind: stringAt(manifest, 'kind') ?? '',
    entityRef: resourceEntityRef(address),
    health: 'provisioning',
    ready: 'Unknown',
    synced: 'Unknown',
    incomplete: false,
    components: refsIn(annotation(annotations.components), 'component'),
    system: annotation(annotations.system),
    connectionSecrets: [],
    createdAt,
    ...expiryIn(annotation),
  };
}

export function pendingRequestOf(
  cluster: Picture,
  record: PullRequestRecord,
): PendingRequest {
  return {
    type: 'request',
    key: resourceKey(record.address),
    owners: cluster.owners.of(record.address.namespace),
    record,
    summary: {
      ...requestedSummaryOf(cluster, record),
      pullRequest: pullRequestOf(record),
    },
  };
}
