import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import type { useResourceList } from '../api/resourceHooks';
import { Loaded } from '../ui/states';
import { useT } from '../translation';
import { ResourceTable } from './ResourceTable';

export function ResourceList(props: {
  query: ReturnType<typeof useResourceList>;
  empty: ReactNode;
}) {
  const { query, empty } = props;
  const t = useT();
  const canLoadMore = query.hasNextPage && !query.isFetching && !query.isError;
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const total = pages[pages.length - 1].totalItems;
        if (!total) return empty;
        return (
          <>
            <ResourceTable
              items={pages.flatMap(page => page.items)}
              total={total}
              onNearEnd={
                canLoadMore
                  ? () => query.fetchNextPage({ cancelRefetch: false })
                  : undefined
              }
            />
            <Typography variant="body2" color="text.secondary" mt={1}>
              {t('resources.list.count', { count: total })}
            </Typography>
          </>
        );
      }}
    </Loaded>
  );
}
