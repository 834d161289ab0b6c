import Box from '@mui/material/Box';
import { Fragment, type ReactNode } from 'react';

export interface BarRow {
  key: string;
  label: ReactNode;
  size: number;
  /** The size in words, which is all that a screen reader gets. */
  text: string;
  /** The bar's own parts, in place of one plain bar. */
  parts?: ReactNode;
}

/** A bar chart with a labelled row for each value. */
export function Bars({ rows }: { rows: BarRow[] }) {
  const largest = Math.max(...rows.map(({ size }) => size)) || 1;
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'fit-content(40%) 1fr auto',
        alignItems: 'center',
        gap: 1.25,
        fontSize: 14,
        maxHeight: 320,
        overflowY: 'auto',
        overflowWrap: 'anywhere',
      }}
    >
      {rows.map(({ key, label, size, text, parts }) => (
        <Fragment key={key}>
          {label}
          <Box
            sx={{
              display: 'flex',
              gap: '2px',
              height: 20,
              width: `${(100 * size) / largest}%`,
              borderRadius: '3px',
              bgcolor: parts ? undefined : 'primary.main',
            }}
          >
            {parts}
          </Box>
          <Box sx={{ textAlign: 'right', fontVariantNumeric: 'tabular-nums' }}>
            {text}
          </Box>
        </Fragment>
      ))}
    </Box>
  );
}
