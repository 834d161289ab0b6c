import Box from '@mui/material/Box';
import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableHead from '@mui/material/TableHead';
import TableRow from '@mui/material/TableRow';
import type { ReactNode } from 'react';

/** Backstage's themes stripe and pad tables in ways that suit only their own. */
export const plainTable = {
  '& th, & td': {
    px: 1.5,
    py: 1,
    fontSize: 14,
    lineHeight: 1.43,
    borderTop: 0,
    borderBottom: 1,
    borderColor: 'divider',
    wordBreak: 'normal',
  },
  '& thead th': {
    color: 'text.secondary',
    bgcolor: 'background.paper',
    fontWeight: 700,
    whiteSpace: 'nowrap',
  },
  '& tbody tr:nth-of-type(n)': { bgcolor: 'transparent' },
  '& tbody tr:last-of-type td': { borderBottom: 0 },
};

/** On a phone, each row becomes a card of labelled values. */
const stackedTable = {
  '@media (max-width: 599px)': {
    '& thead': { display: 'none' },
    '&, & tbody, & tr': { display: 'block' },
    '& tbody tr': { py: 1, borderTop: 1, borderColor: 'divider' },
    '& td': { display: 'block', py: 0.5, border: 0 },
    '& td:not(:first-of-type)': {
      display: 'flow-root',
      pl: '128px',
      overflowWrap: 'anywhere',
    },
    '& td:empty:not(:first-of-type)': { display: 'none' },
    '& td:not(:first-of-type)::before': {
      content: 'attr(data-label)',
      float: 'left',
      width: 108,
      ml: '-116px',
      color: 'text.secondary',
    },
  },
};

export function DataTable(props: {
  label: string;
  /** For more columns than a phone has room for. */
  stacked?: boolean;
  columns: string[];
  rows: { key: string; cells: ReactNode[] }[];
}) {
  return (
    <Box sx={{ overflowX: 'auto', mx: -1.5 }}>
      <Table
        size="small"
        aria-label={props.label}
        sx={[plainTable, !!props.stacked && stackedTable]}
      >
        <TableHead>
          <TableRow>
            {props.columns.map(column => (
              <TableCell key={column}>{column}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {props.rows.map(({ key, cells }) => (
            <TableRow key={key}>
              {cells.map((cell, index) => (
                <TableCell
                  key={index}
                  data-label={props.columns[index]}
                  sx={{ '&:last-child': { overflowWrap: 'anywhere' } }}
                >
                  {cell}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Box>
  );
}
