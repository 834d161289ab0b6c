import Typography from '@mui/material/Typography';
import { healthLooks } from '../status/badges';
import { Pill } from '../ui/Pill';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { usePlatform } from './hooks';
import { placeOf, Section } from './Section';

const looks = {
  healthy: healthLooks.ready,
  unhealthy: healthLooks.failing,
  unknown: healthLooks.provisioning,
};

export function Packages({ cluster }: { cluster: string }) {
  const t = useT();
  const paths = usePaths();
  return (
    <Loaded query={usePlatform(cluster)}>
      {({ packages, providerConfigs }) => (
        <>
          <Section
            title={t('platform.packages.title')}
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
                  <Pill {...looks[state]}>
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
                      {offering}
                    </TextLink>
                  </div>
                )),
            }}
          />
          <Section
            title={t('platform.packages.configs')}
            {...providerConfigs}
            columns={{
              [t('platform.name')]: placeOf,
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
