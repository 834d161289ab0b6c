import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { Fragment, type ReactNode } from 'react';

export type Fact = [label: string, value: ReactNode];

/** Labelled values. Those without a value are left out. */
export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <Box
      component="dl"
      sx={{
        display: 'grid',
        gridTemplateColumns: 'fit-content(40%) minmax(0, 1fr)',
        alignItems: 'baseline',
        gap: '10px 24px',
        m: 0,
        overflowWrap: 'anywhere',
      }}
    >
      {facts.map(
        ([label, value], index) =>
          value !== undefined && (
            <Fragment key={index}>
              <Typography
                component="dt"
                variant="body2"
                color="text.secondary"
                minWidth={96}
              >
                {label}
              </Typography>
              <Typography component="dd" variant="body2" m={0}>
                {value}
              </Typography>
            </Fragment>
          ),
      )}
    </Box>
  );
}
