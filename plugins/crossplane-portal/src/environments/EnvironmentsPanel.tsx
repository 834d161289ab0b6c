import {
  NO_NAMESPACE,
  resourceKey,
  type Counterparts,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { useQuery } from '@tanstack/react-query';
import { Link, useSearchParams } from 'react-router-dom';
import { useClusterTitle, usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { addressOf } from '../api/resourceHooks';
import { usePaths } from '../routes/usePaths';
import { HealthBadges } from '../status/badges';
import { useT } from '../translation';
import { EnvironmentBadge } from '../ui/EnvironmentBadge';
import { Note } from '../ui/Note';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { Warnings } from '../ui/Warnings';
import { ComparisonPanel, REFRESH_MS } from './ComparisonPanel';

type Counterpart = Counterparts['items'][number];

function Row(props: {
  source: ResourceDetail;
  counterpart: Counterpart;
  onCompare?(): void;
}) {
  const { source, counterpart, onCompare } = props;
  const { resource, environment, namespace, name } = counterpart;
  const t = useT();
  const paths = usePaths();
  const clusterTitle = useClusterTitle();
  const place = [namespace, clusterTitle(counterpart.cluster)]
    .filter(part => part !== NO_NAMESPACE)
    .join(' · ');
  return (
    <Stack
      component="li"
      direction="row"
      flexWrap="wrap"
      alignItems="center"
      gap={1.5}
      py={1}
    >
      <EnvironmentBadge environment={environment} />
      <Box flex="1 1 160px" fontSize={14} sx={{ overflowWrap: 'anywhere' }}>
        {resource ? (
          <TextLink to={paths.resource(resource)}>{name}</TextLink>
        ) : (
          t('environments.absent')
        )}
        <Note>{place}</Note>
      </Box>
      {resource && <HealthBadges resource={resource} />}
      {onCompare && (
        <Button size="small" variant="outlined" onClick={onCompare}>
          {t('environments.compare')}
        </Button>
      )}
      {!resource && (
        <Button
          size="small"
          variant="outlined"
          component={Link}
          to={paths.request(counterpart, {
            from: resourceKey(source),
            namespace,
            name,
          })}
        >
          {t('environments.create', { environment })}
        </Button>
      )}
    </Stack>
  );
}

/** Where else the team has this resource, or could, and how one of those differs. */
export function EnvironmentsPanel({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const client = usePortalClient();
  const [search, setSearch] = useSearchParams();
  const query = useQuery({
    queryKey: [...queryKeys.resource(resource), 'counterparts'],
    queryFn: ({ signal }) =>
      client.listCounterparts({ params: addressOf(resource), signal }),
    refetchInterval: REFRESH_MS,
  });
  const existing = query.data?.items.filter(one => one.resource?.uid) ?? [];
  const compared =
    existing.find(one => resourceKey(one) === search.get('with')) ??
    existing[0];
  const compare = (one: Counterpart) => () =>
    setSearch(
      { tab: 'environments', with: resourceKey(one) },
      { replace: true },
    );

  return (
    <Stack gap={2}>
      <Panel title={t('environments.elsewhere')}>
        <Loaded query={query}>
          {({ items, warnings }) => (
            <>
              <Warnings warnings={warnings} />
              {items.length > 0 && <Note>{t('environments.help')}</Note>}
              {!items.length && !warnings.length && (
                <Note>{t('environments.none')}</Note>
              )}
              <Box component="ul" m={0} p={0}>
                {items.map(one => (
                  <Row
                    key={resourceKey(one)}
                    source={resource}
                    counterpart={one}
                    onCompare={
                      one !== compared && existing.includes(one)
                        ? compare(one)
                        : undefined
                    }
                  />
                ))}
              </Box>
            </>
          )}
        </Loaded>
      </Panel>
      {compared && (
        <ComparisonPanel
          key={resourceKey(compared)}
          source={resource}
          counterpart={compared}
        />
      )}
    </Stack>
  );
}
