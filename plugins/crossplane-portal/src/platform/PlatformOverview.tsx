import {
  health,
  namespacedName,
  resourceKey,
  type InventoryOverview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Divider from '@mui/material/Divider';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import {
  useClusters,
  useClusterTitle,
  useOfferings,
  usePortalClient,
} from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { healthPillStyles } from '../status/badges';
import { shortRef } from '../ui/entityRefs';
import { Panel } from '../ui/Panel';
import { Pill } from '../ui/Pill';
import { Empty, Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { useUrlValues } from '../resourceList/useUrlFilter';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { BarChart } from './BarChart';
import { EnvironmentFilter } from './EnvironmentFilter';

function Failure({
  failure,
}: {
  failure: InventoryOverview['failures'][number];
}) {
  const { key, title, actor, count, resources } = failure;
  const t = useT();
  const paths = usePaths();
  const client = usePortalClient();
  // Only a resource's own reply quotes messages, since only that can remove its passwords from them.
  const { data: example } = useQuery({
    queryKey: [...queryKeys.resource(resources[0]), 'failure', key],
    queryFn: ({ signal }) =>
      client.getResource({ params: resources[0], signal }),
  });

  return (
    <Stack gap={0.75} fontSize={14}>
      <Stack direction="row" flexWrap="wrap" alignItems="center" gap={1.5}>
        <Pill {...healthPillStyles.failing}>
          {t('platform.overview.affected', { count })}
        </Pill>
        <Typography component="h4" fontWeight={700}>
          {title}
        </Typography>
        <Typography variant="body2" color="text.secondary">
          {t(`platform.overview.actor.${actor}`)}
        </Typography>
      </Stack>
      <Typography variant="body2" sx={{ overflowWrap: 'anywhere' }}>
        {example?.mustAct === actor && example.cause?.message}
      </Typography>
      <Stack direction="row" flexWrap="wrap" columnGap={2}>
        {resources.map(resource => (
          <TextLink key={resourceKey(resource)} to={paths.resource(resource)}>
            {namespacedName(resource)}
          </TextLink>
        ))}
        {count > resources.length &&
          t('platform.overview.andMore', {
            number: String(count - resources.length),
          })}
      </Stack>
    </Stack>
  );
}

function Counts() {
  const t = useT();
  const client = usePortalClient();
  const clusterTitle = useClusterTitle();
  const partial = useClusters().data?.some(
    ({ state, problems }) => state !== 'connected' || problems.length > 0,
  );
  const offerings = useOfferings().data?.items;
  const filter = useUrlValues().read(['environment'], []);
  const query = useQuery({
    queryKey: [...queryKeys.overview, filter],
    queryFn: ({ signal }) =>
      client.getInventoryOverview({ query: filter, signal }),
  });

  return (
    <Loaded query={query}>
      {({ total, by, failures }) =>
        total ? (
          <>
            <Box
              sx={{
                display: 'grid',
                gridTemplateColumns: { xs: '1fr', md: '1fr 1fr' },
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
            <Panel title={t('platform.overview.failures')}>
              <Stack gap={2} divider={<Divider />}>
                {failures.map(failure => (
                  <Failure key={failure.key} failure={failure} />
                ))}
              </Stack>
              {!failures.length && (
                <Typography variant="body2" color="text.secondary">
                  {t(
                    `platform.overview.${partial ? 'noKnownFailures' : 'noFailures'}`,
                  )}
                </Typography>
              )}
            </Panel>
          </>
        ) : (
          <Empty
            title={t(
              `platform.overview.${filter.environment ? 'emptyEnvironment' : 'empty'}`,
            )}
          />
        )
      }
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
