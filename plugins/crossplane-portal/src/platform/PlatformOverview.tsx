import { health } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import { useQuery } from '@tanstack/react-query';
import { useClusterTitle, useOfferings, usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { useUrlValues } from '../resourceList/useUrlFilter';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { Empty, Loaded } from '../ui/states';
import { BarChart } from './BarChart';
import { EnvironmentFilter } from './EnvironmentFilter';
import { WorkQueue } from './WorkQueue';

function Counts() {
  const t = useT();
  const client = usePortalClient();
  const clusterTitle = useClusterTitle();
  const offerings = useOfferings().data?.items;
  const filter = useUrlValues().read(['environment'], []);
  const query = useQuery({
    queryKey: [...queryKeys.overview, filter],
    queryFn: ({ signal }) =>
      client.getInventoryOverview({ query: filter, signal }),
  });

  return (
    <Loaded query={query}>
      {({ total, by, failures }) => (
        <>
          <WorkQueue failures={failures} />
          {total ? (
            <Box
              sx={{
                display: 'grid',
                gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: '1fr 1fr' },
                gap: 2,
              }}
            >
              <BarChart
                dimension="health"
                rows={by.health}
                labelOf={value => t(`resources.health.${health.parse(value)}`)}
              />
              <BarChart dimension="owner" rows={by.owner} labelOf={shortRef} />
              <BarChart
                dimension="offering"
                rows={by.offering}
                labelOf={value =>
                  offerings?.find(({ name }) => name === value)?.title ?? value
                }
              />
              <BarChart
                dimension="cluster"
                rows={by.cluster}
                labelOf={clusterTitle}
              />
            </Box>
          ) : (
            <Empty
              title={t(
                `platform.overview.${filter.environment ? 'emptyEnvironment' : 'empty'}`,
              )}
              description={t('platform.overview.emptyHint')}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

export function PlatformOverview() {
  return (
    <>
      <EnvironmentFilter />
      <Counts />
    </>
  );
}
