import {
  resourceEntityRef,
  type OfferingDetail,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export function sampleResource(
  name: string,
  change: Partial<ResourceSummary> = {},
): ResourceSummary {
  const address = {
    cluster: 'local',
    offering: 'dbs.example.org',
    namespace: 'team-a',
    name,
    ...change,
  };
  return {
    uid: `uid-${name}`,
    kind: 'Db',
    owner: 'group:default/team-a',
    entityRef: resourceEntityRef(address),
    health: 'ready',
    ready: 'True',
    synced: 'True',
    stale: false,
    incomplete: false,
    components: [],
    connectionSecrets: [],
    createdAt: '2030-01-01T00:00:00Z',
    ...address,
  };
}

export function sampleOffering(
  change: Partial<OfferingDetail> = {},
): OfferingDetail {
  return {
    cluster: 'local',
    name: 'dbs.example.org',
    group: 'example.org',
    kind: 'Db',
    scope: 'Namespaced',
    namespaced: true,
    title: 'Database',
    hidden: false,
    template: true,
    version: 'v1',
    versions: [{ name: 'v1', deprecated: false }],
    revision: '1',
    canCreate: false,
    schema: { type: 'object' },
    maxNameLength: 63,
    compositions: [],
    namespaces: [],
    secretInputs: [],
    ...change,
  };
}
