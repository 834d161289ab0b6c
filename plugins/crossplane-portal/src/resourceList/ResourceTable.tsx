import {
  NO_NAMESPACE,
  resourceKey,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useRef } from 'react';
import { RelativeTime } from '../ui/RelativeTime';
import { plainTable } from '../ui/DataTable';
import { EnvironmentBadge } from '../ui/EnvironmentBadge';
import { TextLink } from '../ui/TextLink';
import { usePaths } from '../routes/usePaths';
import { useClusterTitle } from '../api/hooks';
import { useT } from '../translation';
import { HealthBadges, PullRequestBadge } from '../status/badges';
import { shortRef } from '../ui/entityRefs';

const ROW_HEIGHT = 46;
const LOAD_AHEAD_ROWS = 30;

const columnWidths = {
  name: '23%',
  health: '13%',
  ready: 80,
  synced: 80,
  offering: '11%',
  namespace: '10%',
  cluster: '8%',
  owner: '9%',
  created: 128,
};
const columns = Object.keys(columnWidths) as (keyof typeof columnWidths)[];

const Cells = memo((props: { resource: ResourceSummary; cluster: string }) => {
  const { resource, cluster } = props;
  const { uid, namespace, pullRequest } = resource;
  const paths = usePaths();
  const texts = [
    uid ? resource.ready : '—',
    uid ? resource.synced : '—',
    resource.kind,
    namespace === NO_NAMESPACE ? '—' : namespace,
    cluster,
    shortRef(resource.owner),
  ];
  return (
    <>
      <TableCell title={resource.name}>
        <Stack
          direction="row"
          alignItems="center"
          justifyContent="space-between"
          gap={1}
        >
          <Box overflow="hidden" textOverflow="ellipsis">
            <TextLink to={paths.resource(resource)}>{resource.name}</TextLink>
          </Box>
          <EnvironmentBadge environment={resource.environment} />
        </Stack>
      </TableCell>
      <TableCell>
        <Stack
          direction="row"
          flexWrap="wrap"
          gap={0.5}
          sx={{ '& > span': { whiteSpace: 'normal' } }}
        >
          <HealthBadges resource={resource} />
          {pullRequest && <PullRequestBadge {...pullRequest} />}
        </Stack>
      </TableCell>
      {texts.map((text, index) => (
        <TableCell key={index} title={text}>
          {text}
        </TableCell>
      ))}
      <TableCell>
        <RelativeTime time={resource.createdAt} />
      </TableCell>
    </>
  );
});

/** Draws only the rows in view, and asks for more before the end is reached. */
export function ResourceTable(props: {
  items: ResourceSummary[];
  total: number;
  onNearEnd?: () => void;
}) {
  const { items, total, onNearEnd } = props;
  const t = useT();
  const clusterTitle = useClusterTitle();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: index => resourceKey(items[index]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const rows = virtualizer.getVirtualItems();
  const last = rows[rows.length - 1];
  const nearEnd =
    last !== undefined && last.index >= items.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);
  const spacer = (height = 0) =>
    height > 0 && <tr aria-hidden style={{ height }} />;

  return (
    <Paper
      ref={scroller}
      variant="outlined"
      sx={{
        overflow: 'auto',
        maxHeight: 'max(320px, 100vh - 310px)',
        borderRadius: 2,
      }}
    >
      <Table
        stickyHeader
        aria-label={t('resources.list.label')}
        aria-rowcount={total + 1}
        sx={{
          ...plainTable,
          tableLayout: 'fixed',
          minWidth: 1000,
          '& td': {
            overflow: 'hidden',
            textOverflow: 'ellipsis',
            whiteSpace: 'nowrap',
          },
        }}
      >
        <TableHead>
          <TableRow aria-rowindex={1} sx={{ height: ROW_HEIGHT }}>
            {columns.map(column => (
              <TableCell key={column} sx={{ width: columnWidths[column] }}>
                {t(`resources.field.${column}`)}
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {spacer(rows[0]?.start)}
          {rows.map(({ key, index }) => (
            <TableRow
              key={key}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-rowindex={index + 2}
              sx={{ height: ROW_HEIGHT }}
            >
              <Cells
                resource={items[index]}
                cluster={clusterTitle(items[index].cluster)}
              />
            </TableRow>
          ))}
          {spacer(last && virtualizer.getTotalSize() - last.end)}
        </TableBody>
      </Table>
    </Paper>
  );
}
