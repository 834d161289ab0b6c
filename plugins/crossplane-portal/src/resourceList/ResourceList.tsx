import type {
  ResourceFilter,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import type { useResourceList } from '../api/resourceHooks';
import { BulkDialog } from '../bulk/BulkDialog';
import { BULK_KINDS, type BulkKind } from '../bulk/steps';
import { useT } from '../translation';
import { Loaded } from '../ui/states';
import { useUrlChoice } from '../ui/useUrlChoice';
import { ViewToggle } from '../ui/ViewToggle';
import {
  KUBERNETES_COLUMNS,
  SUMMARY_COLUMNS,
  type ColumnName,
} from './columns';
import { ListCost } from './ListCost';
import { ResourceTable } from './ResourceTable';
import { SelectAll, useRowSelection } from './selection';

const VIEWS = ['summary', 'kubernetes'] as const;

/** A list of resources with what can be done to several at once, and what they cost. */
export function ResourceList(props: {
  query: ReturnType<typeof useResourceList>;
  filter: ResourceFilter;
  /** Whether its resources can be those of several teams. */
  withOwner?: boolean;
  empty: ReactNode;
}) {
  const { query, filter, withOwner, empty } = props;
  const t = useT();
  const [view, setView] = useUrlChoice('view', VIEWS);
  const columns = useMemo(
    (): ColumnName[] => [
      ...(view === 'summary' ? SUMMARY_COLUMNS : KUBERNETES_COLUMNS),
      ...(withOwner ? (['owner'] as const) : []),
    ],
    [view, withOwner],
  );
  const items = query.data?.pages.flatMap(page => page.items) ?? [];
  const selection = useRowSelection(items);
  // Kept here, since the change may take its resources out of the list.
  const [asked, setAsked] = useState<{
    kind: BulkKind;
    resources: ResourceSummary[];
  }>();
  const canLoadMore = query.hasNextPage && !query.isFetching && !query.isError;
  const { selected } = selection;
  const status = useRef<HTMLElement>(null);

  return (
    <>
      <Loaded query={query}>
        {({ pages }) => {
          const total = pages[pages.length - 1].totalItems;
          if (!total) return empty;
          return (
            <>
              <Stack
                direction="row"
                flexWrap="wrap"
                alignItems="center"
                gap={1}
                mb={1}
                minHeight={38}
              >
                <Box display={{ sm: 'none' }}>
                  <SelectAll selection={selection} />
                </Box>
                <Typography
                  ref={status}
                  tabIndex={-1}
                  sx={{ outline: 'none' }}
                  role="status"
                  variant="body2"
                  color="text.secondary"
                >
                  {selected.length
                    ? t('bulk.selected', { count: selected.length })
                    : t('resources.list.count', { count: total })}
                </Typography>
                {selected.length > 0 &&
                  BULK_KINDS.map(kind => (
                    <Button
                      key={kind}
                      size="small"
                      variant="outlined"
                      onClick={() => setAsked({ kind, resources: selected })}
                    >
                      {t(`bulk.open.${kind}`)}
                    </Button>
                  ))}
                <Box ml="auto">
                  <ViewToggle
                    label={t('resources.list.view')}
                    views={VIEWS}
                    labelOf={one => t(`resources.list.views.${one}`)}
                    value={view}
                    onChange={setView}
                  />
                </Box>
              </Stack>
              <ResourceTable
                items={items}
                total={total}
                columns={columns}
                selection={selection}
                onNearEnd={
                  canLoadMore
                    ? () => query.fetchNextPage({ cancelRefetch: false })
                    : undefined
                }
              />
              <ListCost filter={filter} size={total} always={!!filter.owner} />
            </>
          );
        }}
      </Loaded>
      {asked && (
        <BulkDialog
          {...asked}
          onClose={sent => {
            setAsked(undefined);
            if (!sent) return;
            selection.select([]);
            // The button that opened the dialog goes with the selection.
            requestAnimationFrame(() => status.current?.focus());
          }}
        />
      )}
    </>
  );
}
