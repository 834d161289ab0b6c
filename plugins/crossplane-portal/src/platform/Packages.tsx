import { namespacedName } from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import { useOfferings } from '../api/hooks';
import { usePaths } from '../routes/usePaths';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { Pill } from '../ui/Pill';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { usePlatform } from './hooks';
import { TablePanel } from './TablePanel';

const pillStyles = {
  healthy: healthPillStyles.ready,
  unhealthy: healthPillStyles.failing,
  unknown: healthPillStyles.provisioning,
};

export function Packages({ cluster }: { cluster: string }) {
  const t = useT();
  const paths = usePaths();
  const known = useOfferings().data?.items;
  const titleOf = (name: string) =>
    known?.find(one => one.cluster === cluster && one.name === name)?.title ??
    name;
  return (
    <Loaded query={usePlatform(cluster)}>
      {({ packages, providerConfigs }) => (
        <>
          <TablePanel
            title={t('platform.packages.title')}
            none={t('platform.empty.packages')}
            gaps={packages.gaps}
            items={[...packages.items].sort(
              (a, b) =>
                Number(a.state === 'healthy') - Number(b.state === 'healthy'),
            )}
            columns={{
              [t('platform.name')]: ({ name, source }) => (
                <span title={source}>{name}</span>
              ),
              [t('platform.kind')]: ({ kind }) => kind,
              [t('platform.packages.version')]: ({ version }) => version,
              [t('platform.state')]: ({ state, message }) => (
                <>
                  <Pill {...pillStyles[state]}>
                    {t(`platform.packages.state.${state}`)}
                  </Pill>
                  <Typography
                    variant="caption"
                    component="p"
                    sx={{ overflowWrap: 'anywhere' }}
                  >
                    {message}
                  </Typography>
                </>
              ),
              [t('platform.packages.offerings')]: ({ offerings }) =>
                offerings.map(offering => (
                  <div key={offering}>
                    <TextLink
                      to={paths.resources({ cluster, offering, mine: 'false' })}
                    >
                      {titleOf(offering)}
                    </TextLink>
                  </div>
                )),
            }}
          />
          <TablePanel
            title={t('platform.packages.configs')}
            none={t('platform.empty.configs')}
            {...providerConfigs}
            columns={{
              [t('platform.name')]: namespacedName,
              [t('platform.kind')]: ({ kind }) => kind,
              [t('platform.packages.api')]: ({ apiVersion }) => apiVersion,
              [t('platform.packages.source')]: ({ credentialsSource }) =>
                credentialsSource,
              [t('platform.packages.users')]: ({ users }) => users,
            }}
          />
        </>
      )}
    </Loaded>
  );
}
