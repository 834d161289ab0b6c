import { ResourceDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import { Manifest } from 'sandbox';
import { Files, Pull } from '../../gitops/HostStandIn';
import { BucketName } from './Deployment';

/** What a recording says in place of the addresses that its servers had. */
export const RECORDED_URLS = {
  git: 'http://git.example.org',
  portal: 'http://portal.example.org',
};

/** Everything that goes with the rows of a release's dumps. */
export interface Recording {
  /** In milliseconds since the epoch. */
  endedAt: number;
  /** The cluster's objects, in the order in which to create them, without what a controller wrote. */
  objects: { uid: string; manifest: Manifest }[];
  git: { branches: Record<string, Files>; pulls: Pull[] };
  /** What the release itself replied about each Bucket. */
  shown: Record<BucketName, Partial<ResourceDetail>>;
  /** Since when it said that each Bucket in the cluster had its health. */
  healthSince: Partial<Record<BucketName, string>>;
  /** The labels and annotations of the second cluster's entities, by their names. */
  entities: Record<string, Record<'labels' | 'annotations', object>>;
}

export function replaceEach(text: string, pairs: [string, string][]): string {
  return pairs.reduce(
    (result, [from, to]) => result.replaceAll(from, to),
    text,
  );
}
