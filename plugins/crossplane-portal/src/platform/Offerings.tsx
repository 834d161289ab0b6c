import {
  namespacedName,
  resourceKey,
  type PlatformOfferings,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { Empty, Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { Advice } from './Advice';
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
      none={t('platform.empty.compositions')}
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
        <Stack direction="row" flexWrap="wrap" columnGap={3} fontSize={14}>
          <TextLink to={paths.fleet({ cluster, offering: name })}>
            {t('fleet.open')}
          </TextLink>
          <TextLink
            to={paths.platform('authoring', { cluster, offering: name })}
          >
            {t('platform.authoring.open')}
          </TextLink>
        </Stack>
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
        {offering.draft && ` · ${t('offerings.draft')}`}
      </Typography>
      {problem && <Notice severity="error">{problem}</Notice>}
      {pinnedToOld.length > 0 && (
        <Notice severity="warning" title={t('platform.offerings.pinned')}>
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
        </Notice>
      )}
      <Advice advice={advice} versioned={versions.length > 1} />
    </TablePanel>
  );
}

export function Offerings({ cluster }: { cluster: string }) {
  const t = useT();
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
          {!items.length && !gaps.length && (
            <Empty
              title={t('offerings.none')}
              description={t('offerings.noneHelp')}
            />
          )}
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
