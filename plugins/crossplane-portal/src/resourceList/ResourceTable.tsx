import {
  resourceKey,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Paper from '@mui/material/Paper';
import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useRef } from 'react';
import { useT } from '../translation';
import { plainTable } from '../ui/DataTable';
import { COLUMNS, type ColumnName } from './columns';
import { SelectAll, SelectRow, type RowSelection } from './selection';

const ROW_HEIGHT = 61;
const LOAD_AHEAD_ROWS = 30;

/** On a phone, each row is a card: its name on top, and its other cells flowing under it. */
const asCards = {
  '@media (max-width: 599px)': {
    minWidth: 0,
    '&, & tbody, & tr[aria-hidden]': { display: 'block' },
    '& thead': { display: 'none' },
    '& tr[data-index]': {
      position: 'relative',
      display: 'flex',
      flexWrap: 'wrap',
      gap: '6px 16px',
      height: 'auto',
      p: 1.5,
      borderBottom: 1,
      borderColor: 'divider',
    },
    '& tr[data-index] td': {
      display: 'block',
      p: 0,
      border: 0,
      maxWidth: '100%',
    },
    '& tr[data-index] td:empty': { display: 'none' },
    '& tr[data-index] td[data-column=name]': {
      width: 'calc(100% - 40px)',
      mr: 5,
    },
    '& tr[data-index] td[data-column=select]': {
      position: 'absolute',
      top: 12,
      right: 8,
    },
    '& td[data-label]::before': {
      content: 'attr(data-label)',
      color: 'text.secondary',
      float: 'left',
      mr: 0.5,
    },
  },
};
/** On a card, these need no label. */
const SELF_EVIDENT: ColumnName[] = ['name', 'health', 'environment', 'values'];

const Cells = memo(
  (props: { resource: ResourceSummary; columns: ColumnName[] }) => {
    const t = useT();
    return (
      <>
        {props.columns.map(column => {
          const { Cell } = COLUMNS[column];
          return (
            <TableCell
              key={column}
              data-column={column}
              data-label={
                SELF_EVIDENT.includes(column)
                  ? undefined
                  : t(`resources.field.${column}`)
              }
            >
              <Cell resource={props.resource} />
            </TableCell>
          );
        })}
      </>
    );
  },
);

/** Draws only the rows in view, and asks for more before the end is reached. */
export function ResourceTable(props: {
  label?: string;
  items: ResourceSummary[];
  total: number;
  columns: ColumnName[];
  selection?: RowSelection;
  onNearEnd?: () => void;
}) {
  const { items, total, columns, selection, onNearEnd } = props;
  const t = useT();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: index => resourceKey(items[index]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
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
  const shares = columns.reduce((sum, name) => sum + COLUMNS[name].share, 0);

  return (
    <Paper
      ref={scroller}
      variant="outlined"
      sx={{
        overflow: 'auto',
        // Rows are drawn for the room that there is, and a phone has no header to make any.
        minHeight: ROW_HEIGHT,
        maxHeight: 'max(420px, 100vh - 380px)',
        borderRadius: 2,
      }}
    >
      <Table
        stickyHeader
        aria-label={props.label ?? t('resources.list.label')}
        aria-rowcount={total + 1}
        sx={[
          plainTable,
          {
            tableLayout: 'fixed',
            minWidth: 42 * shares,
            '& td': { overflow: 'hidden', py: 0.75 },
            '& [data-column=select]': { width: 44, pl: 0.75, pr: 0, py: 0 },
          },
          asCards,
        ]}
      >
        <TableHead>
          <TableRow aria-rowindex={1} sx={{ height: 44 }}>
            {selection && (
              <TableCell data-column="select">
                <SelectAll selection={selection} />
              </TableCell>
            )}
            {columns.map(column => (
              <TableCell
                key={column}
                sx={{ width: `${(96 * COLUMNS[column].share) / shares}%` }}
              >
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
              {selection && (
                <TableCell data-column="select">
                  <SelectRow selection={selection} resource={items[index]} />
                </TableCell>
              )}
              <Cells resource={items[index]} columns={columns} />
            </TableRow>
          ))}
          {spacer(last && virtualizer.getTotalSize() - last.end)}
        </TableBody>
      </Table>
    </Paper>
  );
}
