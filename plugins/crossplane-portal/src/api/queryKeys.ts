import {
  resourceKey,
  type ResourceAddress,
  type ResourceFilter,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export type ResourceQuery =
  'self' | 'tree' | 'events' | 'connection' | 'history' | 'activity';

/** The stream keeps every query current whose key starts with one of these. */
export const queryKeys = {
  caller: ['caller'],
  clusters: ['clusters'],
  offerings: ['offerings'],
  overview: ['overview'],
  /** Read on request: the stream carries nothing about these. */
  platform: ['platform'],
  /** Under `platform`, since they too are read on request. */
  costs: ['platform', 'costs'],
  quotas: ['platform', 'quotas'],
  /** Read again at intervals: the stream carries no changes, impacts or rollouts. */
  fleet: ['fleet'],
  changes: ['changes'],
  lists: ['resources'],
  list: (filter: ResourceFilter) => ['resources', filter],
  /** Apart from the resource's own, so that a list does not ask whenever some tab opens one of its rows. */
  keyValues: (address: ResourceAddress) => ['keyValues', resourceKey(address)],
  resources: ['resource'],
  resource: (address: ResourceAddress, ...part: [ResourceQuery?]) => [
    'resource',
    resourceKey(address),
    ...part,
  ],
};
