import { stringifyEntityRef, type Entity } from '@backstage/catalog-model';
import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useEffect } from 'react';
import { useIsPartial } from '../api/hooks';
import { useResourceList } from '../api/resourceHooks';
import type { ColumnName } from '../resourceList/columns';
import { ListCost } from '../resourceList/ListCost';
import { RequestButton } from '../resourceList/RequestButton';
import { ResourceTable } from '../resourceList/ResourceTable';
import { declaredResources } from '../status/relations';
import { useT } from '../translation';
import { PageHeading } from '../ui/PageHeading';
import { Empty, Loaded } from '../ui/states';
import { LinkExisting } from './LinkExisting';

const SHOWN_COLUMNS: ColumnName[] = [
  'name',
  'health',
  'values',
  'namespace',
  'owner',
];

/** By name, with those that are in none last. */
function byEnvironment(items: ResourceSummary[]) {
  const environments = [
    ...new Set(items.map(({ environment }) => environment)),
  ];
  return environments.sort().map(environment => ({
    environment,
    resources: items.filter(item => item.environment === environment),
  }));
}

/** The resources that a component uses, by environment. */
export function ComponentResources({ entity }: { entity: Entity }) {
  const t = useT();
  const component = stringifyEntityRef(entity);
  const filter = { component, dependsOn: declaredResources(entity) };
  const query = useResourceList(filter);
  const isPartial = useIsPartial();
  const { hasNextPage, isFetching, isError, fetchNextPage } = query;
  // An environment's resources can be on any page.
  useEffect(() => {
    if (hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);

  return (
    <>
      <PageHeading
        title={t('entity.usedBy', {
          name: entity.metadata.title ?? entity.metadata.name,
        })}
        actions={
          <>
            <LinkExisting component={component} />
            <RequestButton component={component} />
          </>
        }
      />
      <Loaded query={query}>
        {({ pages }) => {
          const items = pages.flatMap(page => page.items);
          if (!items.length)
            return (
              <Empty
                title={t(
                  isPartial ? 'resources.list.noneKnown' : 'entity.none',
                )}
                description={t('entity.requestOrLink')}
              />
            );
          const groups = byEnvironment(items);
          return (
            <Stack gap={2}>
              {groups.map(({ environment, resources }) => {
                const title =
                  environment ??
                  t(
                    groups.length > 1
                      ? 'entity.noEnvironment'
                      : 'resources.list.label',
                  );
                return (
                  <section key={environment ?? ''} aria-label={title}>
                    <Typography component="h3" fontWeight={700} mb={1}>
                      {title}
                    </Typography>
                    <ResourceTable
                      items={resources}
                      total={resources.length}
                      columns={SHOWN_COLUMNS}
                    />
                  </section>
                );
              })}
              <ListCost filter={filter} size={items.length} />
            </Stack>
          );
        }}
      </Loaded>
    </>
  );
}
