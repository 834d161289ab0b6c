import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';
import type { Pages } from '../api/changeHooks';
import { useT } from '../translation';
import { Loaded } from '../ui/states';
import { Warnings } from '../ui/Warnings';

export function PagedList<Item>(props: {
  query: Pages<Item>;
  empty: ReactNode;
  children(items: Item[]): ReactNode;
}) {
  const { query } = props;
  const t = useT();
  return (
    <Loaded query={query}>
      {({ items, warnings }) => (
        <>
          <Stack gap={1} mb={warnings.length && 2}>
            <Warnings warnings={warnings} />
          </Stack>
          {/* A page can be empty, and the next still have something. */}
          {items.length || query.hasNextPage
            ? props.children(items)
            : !warnings.length && props.empty}
          {query.hasNextPage && (
            <Button
              sx={{ mt: 1.5 }}
              onClick={() => query.isFetchingNextPage || query.fetchNextPage()}
            >
              {t('activity.more')}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}
