import {
  namespacedName,
  retirementReason,
  type RetirementReason,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import Button from '@mui/material/Button';
import Chip from '@mui/material/Chip';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useClusterTitle, usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { download } from '../ui/DownloadButton';
import { shortRef } from '../ui/entityRefs';
import { EnvironmentBadge } from '../ui/EnvironmentBadge';
import { RelativeTime } from '../ui/RelativeTime';
import { ErrorNotice, Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { useUrlValues } from '../resourceList/useUrlFilter';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { EnvironmentFilter } from './EnvironmentFilter';
import { TablePanel } from './TablePanel';

export function Retire() {
  const t = useT();
  const paths = usePaths();
  const client = usePortalClient();
  const clusterTitle = useClusterTitle();
  const [chosen, setChosen] = useState<RetirementReason>();
  const url = useUrlValues();
  const environments = url.values('environment');
  const query = useQuery({
    queryKey: [...queryKeys.platform, 'retirable'],
    queryFn: ({ signal }) => client.listRetirable({ signal }),
    select: ({ items, gaps }) => ({
      gaps,
      items: items.filter(
        ({ environment = '' }) =>
          !environments.length || environments.includes(environment),
      ),
    }),
  });
  const exporting = useMutation({
    mutationFn: async () =>
      download('inventory.csv', await client.exportInventory()),
  });

  return (
    <Loaded query={query}>
      {({ items, gaps }) => (
        <TablePanel
          title={t('platform.retire.title')}
          gaps={gaps}
          items={items
            .filter(({ reasons }) => !chosen || reasons.includes(chosen))
            .sort((a, b) => b.reasons.length - a.reasons.length)}
          actions={
            <Button
              startIcon={<DownloadIcon />}
              disabled={exporting.isPending}
              onClick={() => exporting.mutate()}
            >
              {t('platform.retire.export')}
            </Button>
          }
          columns={{
            [t('platform.name')]: item => (
              <>
                <TextLink to={paths.resource(item)}>
                  {namespacedName(item)}
                </TextLink>{' '}
                <EnvironmentBadge environment={item.environment} />
              </>
            ),
            [t('platform.kind')]: ({ kind }) => kind,
            [t('platform.cluster')]: ({ cluster }) => clusterTitle(cluster),
            [t('platform.retire.owner')]: ({ owner }) => shortRef(owner),
            [t('platform.retire.created')]: ({ createdAt }) => (
              <RelativeTime time={createdAt} />
            ),
            [t('platform.retire.why')]: ({ reasons }) =>
              reasons.map(reason => (
                <div key={reason}>{t(`platform.retire.reason.${reason}`)}</div>
              )),
          }}
        >
          <Typography variant="body2" color="text.secondary">
            {t('platform.retire.hint')}
          </Typography>
          <EnvironmentFilter />
          {exporting.error && <ErrorNotice error={exporting.error} />}
          <Stack direction="row" flexWrap="wrap" gap={1}>
            {retirementReason.options.map(reason => (
              <Chip
                key={reason}
                label={`${t(`platform.retire.reason.${reason}`)} (${items.filter(({ reasons }) => reasons.includes(reason)).length})`}
                variant="outlined"
                color={reason === chosen ? 'primary' : 'default'}
                aria-pressed={reason === chosen}
                onClick={() =>
                  setChosen(reason === chosen ? undefined : reason)
                }
                sx={{ m: 0 }}
              />
            ))}
          </Stack>
        </TablePanel>
      )}
    </Loaded>
  );
}
