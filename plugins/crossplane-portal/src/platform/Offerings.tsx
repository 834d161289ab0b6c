import {
  namespacedName,
  resourceKey,
  type PlatformOfferings,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Gaps, TablePanel } from './TablePanel';

function Offering({
  cluster,
  offering,
}: {
  cluster: string;
  offering: PlatformOfferings['items'][number];
}) {
  const {
    name,
    title,
    problem,
    resources,
    versions,
    compositions,
    pinnedToOld,
    advice,
  } = offering;
  const t = useT();
  const paths = usePaths();
  const versionNames = versions.map(
    ({ name: version, referenceable, deprecated }) => {
      if (deprecated) return t('platform.offerings.deprecated', { version });
      return referenceable
        ? t('platform.offerings.referenceable', { version })
        : version;
    },
  );

  return (
    <TablePanel
      title={title}
      items={compositions}
      actions={
        <TextLink
          to={paths.resources({ cluster, offering: name, mine: 'false' })}
        >
          {resources === undefined
            ? t('platform.offerings.uncounted')
            : t('platform.overview.affected', { count: resources })}
        </TextLink>
      }
      footer={
        <Box fontSize={14}>
          <TextLink to={paths.fleet({ cluster, offering: name })}>
            {t('fleet.open')}
          </TextLink>
        </Box>
      }
      columns={{
        [t('platform.offerings.composition')]: item =>
          item.role
            ? t(`platform.offerings.role.${item.role}`, { name: item.name })
            : item.name,
        [t('platform.offerings.resources')]: item => item.resources,
        [t('platform.offerings.steps')]: item =>
          item.steps.map(step => (
            <div key={step.step}>
              {step.step} ({step.function})
            </div>
          )),
        [t('platform.offerings.revisions')]: item =>
          item.revisions
            .filter((revision, i) => i === 0 || revision.resources)
            .map(revision => (
              <div key={revision.name} title={revision.name}>
                {t('platform.offerings.revision', {
                  revision: String(revision.revision),
                  resources: String(revision.resources),
                })}
              </div>
            )),
      }}
    >
      <Typography variant="body2" color="text.secondary">
        {name} · {t('platform.offerings.versions')}: {versionNames.join(', ')}
      </Typography>
      {problem && <Alert severity="error">{problem}</Alert>}
      {pinnedToOld.length > 0 && (
        <Alert severity="warning">
          <AlertTitle>{t('platform.offerings.pinned')}</AlertTitle>
          <Stack direction="row" flexWrap="wrap" columnGap={2}>
            {pinnedToOld.map(resource => (
              <TextLink
                key={resourceKey(resource)}
                to={paths.resource(resource)}
              >
                {namespacedName(resource)}
              </TextLink>
            ))}
          </Stack>
        </Alert>
      )}
      {advice.length > 0 && (
        <Alert severity="info">
          <AlertTitle>{t('platform.offerings.advice')}</AlertTitle>
          <Box component="ul" sx={{ m: 0, pl: 2.5, overflowWrap: 'anywhere' }}>
            {advice.map(({ version, message }, i) => (
              <li key={i}>
                {version && versions.length > 1
                  ? `${version}: ${message}`
                  : message}
              </li>
            ))}
          </Box>
        </Alert>
      )}
    </TablePanel>
  );
}

export function Offerings({ cluster }: { cluster: string }) {
  const client = usePortalClient();
  const query = useQuery({
    queryKey: [...queryKeys.platform, cluster, 'offerings'],
    queryFn: ({ signal }) =>
      client.listPlatformOfferings({ params: { cluster }, signal }),
  });
  return (
    <Loaded query={query}>
      {({ items, gaps }) => (
        <>
          <Gaps gaps={gaps} />
          {items.map(offering => (
            <Offering
              key={offering.name}
              cluster={cluster}
              offering={offering}
            />
          ))}
        </>
      )}
    </Loaded>
  );
}
