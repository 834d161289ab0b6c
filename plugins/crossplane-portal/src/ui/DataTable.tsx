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

export function DataTable(props: {
  label: string;
  columns: string[];
  rows: { key: string; cells: ReactNode[] }[];
}) {
  return (
    <Box sx={{ overflowX: 'auto', mx: -1.5 }}>
      <Table size="small" aria-label={props.label} sx={plainTable}>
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
