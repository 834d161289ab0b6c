import LockOutlinedIcon from '@mui/icons-material/LockOutlined';
import RefreshIcon from '@mui/icons-material/Refresh';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import MenuItem from '@mui/material/MenuItem';
import Stack from '@mui/material/Stack';
import TextField from '@mui/material/TextField';
import { useParams, useSearchParams } from 'react-router-dom';
import { useCaller, useClusterTitle } from '../api/hooks';
import { useLiveUpdates } from '../api/live/hooks';
import { queryKeys } from '../api/queryKeys';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { PageHeading } from '../ui/PageHeading';
import { Empty, Loaded } from '../ui/states';
import { Activity } from './Activity';
import { Authoring } from './Authoring';
import { Costs } from './Costs';
import { ManagedKinds } from './ManagedKinds';
import { Offerings } from './Offerings';
import { Operations } from './Operations';
import { Packages } from './Packages';
import { PlatformNavigation } from './PlatformNavigation';
import { PlatformOverview } from './PlatformOverview';
import { Retire } from './Retire';
import { Setup } from './Setup';

const pages = {
  overview: PlatformOverview,
  activity: Activity,
  offerings: Offerings,
  authoring: Authoring,
  packages: Packages,
  managed: ManagedKinds,
  operations: Operations,
  costs: Costs,
  retire: Retire,
  setup: Setup,
};
const names = Object.keys(pages) as (keyof typeof pages)[];
const ofAllClusters: typeof names = ['overview', 'activity', 'costs', 'retire'];

function Pages({ clusters }: { clusters: string[] }) {
  const t = useT();
  const paths = usePaths();
  const live = useLiveUpdates();
  const titleOf = useClusterTitle();
  const [search, setSearch] = useSearchParams();
  const { page = 'overview' } = useParams();
  const current = names.find(name => name === page);
  const cluster =
    clusters.find(name => name === search.get('cluster')) ?? clusters[0];
  if (!current) return <Empty title={t('shell.noSuchPage')} />;
  const Page = pages[current];

  return (
    <Stack direction={{ xs: 'column', md: 'row' }} gap={2}>
      <PlatformNavigation
        current={current}
        pages={names.map(name => ({
          name,
          label: t(`platform.pages.${name}`),
          // The activity would take the cluster for a filter.
          to: paths.platform(name, name === 'activity' ? {} : { cluster }),
        }))}
      />
      <Box flex={1} minWidth={0}>
        <PageHeading
          title={t(`platform.pages.${current}`)}
          subtitle={t(`platform.purposes.${current}`)}
          actions={
            <>
              {clusters.length > 1 && !ofAllClusters.includes(current) && (
                <TextField
                  select
                  size="small"
                  label={t('platform.cluster')}
                  value={cluster}
                  onChange={event => setSearch({ cluster: event.target.value })}
                  sx={{ minWidth: 160 }}
                >
                  {clusters.map(name => (
                    <MenuItem key={name} value={name}>
                      {titleOf(name)}
                    </MenuItem>
                  ))}
                </TextField>
              )}
              {current !== 'overview' && current !== 'authoring' && (
                <Button
                  startIcon={<RefreshIcon />}
                  onClick={() => live.refresh(queryKeys.platform)}
                >
                  {t('platform.refresh')}
                </Button>
              )}
            </>
          }
        />
        <Stack gap={2}>
          <Page
            key={ofAllClusters.includes(current) ? undefined : cluster}
            cluster={cluster}
          />
        </Stack>
      </Box>
    </Stack>
  );
}

export function PlatformPage() {
  const t = useT();
  return (
    <Loaded query={useCaller()} page>
      {({ platformClusters }) =>
        platformClusters.length ? (
          <Pages clusters={platformClusters} />
        ) : (
          <Empty
            icon={<LockOutlinedIcon fontSize="inherit" />}
            title={t('shell.error.forbidden')}
            description={t('platform.forbidden')}
          />
        )
      }
    </Loaded>
  );
}
