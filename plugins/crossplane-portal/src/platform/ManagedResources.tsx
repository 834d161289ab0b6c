import { namespacedName } from '@crossplane-portal/plugin-crossplane-portal-common';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { NodeBadge } from '../tree/NodeBadge';
import { TablePanel } from './TablePanel';

export function ManagedResources(params: {
  cluster: string;
  definition: string;
}) {
  const t = useT();
  const paths = usePaths();
  const client = usePortalClient();
  const [standalone, setStandalone] = useState(false);
  const query = useInfiniteQuery({
    queryKey: [...queryKeys.platform, params, standalone],
    queryFn: ({ pageParam: cursor, signal }) =>
      client.listManagedResources({
        params,
        query: { standalone, cursor },
        signal,
      }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: page => page.nextCursor,
    placeholderData: keepPreviousData,
  });

  return (
    <Loaded query={query}>
      {({ pages }) => (
        <TablePanel
          title={params.definition}
          none={t('platform.empty.managed')}
          items={pages.flatMap(page => page.items)}
          onMore={
            query.hasNextPage ? () => void query.fetchNextPage() : undefined
          }
          actions={
            <TextLink
              to={paths.platform('managed', { cluster: params.cluster })}
            >
              {t('platform.managed.back')}
            </TextLink>
          }
          columns={{
            [t('platform.name')]: namespacedName,
            [t('platform.state')]: ({ state }) => <NodeBadge state={state} />,
            [t('platform.managed.owner')]: ({ owner }) => {
              if (!owner) return t('platform.managed.noOwner');
              const label = `${owner.kind} ${owner.name}`;
              return owner.resource ? (
                <TextLink to={paths.resource(owner.resource)}>{label}</TextLink>
              ) : (
                label
              );
            },
            [t('platform.managed.externalName')]: ({ externalName }) =>
              externalName,
            [t('platform.details')]: ({ message }) => message,
          }}
        >
          <FormControlLabel
            label={t('platform.managed.standalone')}
            control={
              <Checkbox
                checked={standalone}
                onChange={(_, checked) => setStandalone(checked)}
              />
            }
          />
        </TablePanel>
      )}
    </Loaded>
  );
}
