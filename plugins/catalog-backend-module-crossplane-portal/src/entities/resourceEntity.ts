import { parseEntityRef, type Entity } from '@backstage/catalog-model';
import {
  offeringTitleOf,
  annotations,
  entityLabels,
  NO_NAMESPACE,
  resourceKey,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { isSelected, type CatalogConfig } from '../config/readConfig';
import { offeringKey } from './names';

const LABEL_VALUE = /^(?=.{1,63}$)[a-z0-9]+([-_.][a-z0-9]+)*$/i;

export function resourceEntity(
  resource: ResourceSummary,
  config: CatalogConfig,
): Entity {
  const {
    cluster,
    namespace,
    kind,
    health,
    stale,
    parent,
    system,
    connectionSecrets,
  } = resource;
  const namespaced = namespace !== NO_NAMESPACE;
  const dependencyOf = [
    ...(parent && isSelected(config, parent) ? [parent.entityRef] : []),
    ...resource.components,
  ];
  const dependsOn = (resource.references ?? [])
    .filter(target => isSelected(config, target))
    .map(({ entityRef }) => entityRef);
  // The catalog would refuse the whole entity for a label that is not one.
  const environment = resource.environment?.match(LABEL_VALUE)?.[0];
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      namespace: 'default',
      name: parseEntityRef(resource.entityRef).name,
      title: resource.name,
      description: `${offeringTitleOf(resource)} ${namespaced ? `in ${namespace} ` : ''}on the cluster ${cluster}`,
      labels: {
        [entityLabels.cluster]: cluster,
        ...(namespaced && { [entityLabels.namespace]: namespace }),
        ...(environment && { [entityLabels.environment]: environment }),
        [entityLabels.health]: health,
        [entityLabels.ready]: resource.ready,
        [entityLabels.synced]: resource.synced,
        [entityLabels.stale]: String(stale),
      },
      annotations: {
        [annotations.resource]: resourceKey(resource),
        [annotations.offering]: offeringKey(resource),
        ...(connectionSecrets.length > 0 && {
          [annotations.connectionSecrets]: connectionSecrets.join(','),
        }),
      },
      // The catalog's page filters by tags, not by labels.
      tags: ['crossplane', health, ...(stale ? ['stale'] : [])],
      links: [
        {
          url: config.links.resource(resource),
          title: 'Live status',
          icon: 'dashboard',
        },
      ],
    },
    spec: {
      type: kind.toLowerCase(),
      owner: resource.owner,
      ...(system && { system }),
      ...(dependsOn.length > 0 && { dependsOn }),
      ...(dependencyOf.length > 0 && { dependencyOf }),
    },
  };
}
