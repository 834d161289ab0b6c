import {
  health,
  NO_NAMESPACE,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useState } from 'react';
import { useClusters, useClusterTitle, useOfferings } from '../api/hooks';
import { useT } from '../translation';
import { groupRef, shortRef } from '../ui/entityRefs';
import { FilterBar } from './FilterBar';
import { Choice } from './filterInputs';
import type { UrlValues } from './useUrlFilter';

export const PLACE_FILTERS = [
  'offering',
  'environment',
  'namespace',
  'cluster',
  'owner',
];

/** It shows only where there are environments. */
export function EnvironmentChoice({ url }: { url: UrlValues }) {
  const t = useT();
  const clusters = useClusters().data ?? [];
  const environments = clusters.flatMap(one => one.environments ?? []);
  return environments.length || url.values('environment').length ? (
    <Choice
      url={url}
      name="environment"
      label={t('environments.title')}
      options={environments}
      labelOf={name => name}
    />
  ) : null;
}

/** The filters for what a resource is, where it is and whose it is. */
export function PlaceChoices({
  url,
  items,
}: {
  url: UrlValues;
  items: { namespace: string; owner?: string }[];
}) {
  const t = useT();
  const clusters = useClusters().data ?? [];
  const clusterTitle = useClusterTitle();
  const offerings = useOfferings().data?.items ?? [];
  // Choosing one namespace narrows the list, and must not take the others off the menu.
  const [seen] = useState({
    namespaces: new Set<string>(),
    owners: new Set<string>(),
  });
  for (const { namespace, owner } of items) {
    seen.namespaces.add(namespace);
    if (owner) seen.owners.add(owner);
  }

  return (
    <>
      <Choice
        url={url}
        name="offering"
        label={t('resources.field.offering')}
        options={offerings.map(({ name }) => name)}
        labelOf={name =>
          offerings.find(offering => offering.name === name)?.title ?? name
        }
      />
      <EnvironmentChoice url={url} />
      <Choice
        url={url}
        name="namespace"
        label={t('resources.field.namespace')}
        typed={text => text.trim()}
        options={[...seen.namespaces]}
        labelOf={name =>
          name === NO_NAMESPACE ? t('resources.clusterScoped') : name
        }
      />
      {(clusters.length > 1 || url.values('cluster').length > 0) && (
        <Choice
          url={url}
          name="cluster"
          label={t('resources.field.cluster')}
          options={clusters.map(({ name }) => name)}
          labelOf={clusterTitle}
        />
      )}
      <Choice
        url={url}
        name="owner"
        label={t('resources.field.owner')}
        typed={text => groupRef(text.trim())}
        options={[...seen.owners]}
        labelOf={shortRef}
      />
    </>
  );
}

export function Filters({
  url,
  items,
}: {
  url: UrlValues;
  items: ResourceSummary[];
}) {
  const t = useT();
  return (
    <FilterBar url={url} names={['health', ...PLACE_FILTERS]}>
      <Choice
        url={url}
        name="health"
        label={t('resources.field.health')}
        options={health.options}
        labelOf={word => {
          const known = health.safeParse(word).data;
          return known ? t(`resources.health.${known}`) : word;
        }}
      />
      <PlaceChoices url={url} items={items} />
    </FilterBar>
  );
}
