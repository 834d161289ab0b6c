import Box from '@mui/material/Box';
import type { ReactNode } from 'react';

/** Two columns on a wide screen, and one on a narrow. */
export function Columns(props: {
  /** Makes the second column the lesser one. */
  aside?: boolean;
  children: ReactNode;
}) {
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: {
          xs: 'minmax(0, 1fr)',
          md: `minmax(0, ${props.aside ? 5 : 3}fr) minmax(0, 3fr)`,
        },
        alignItems: 'start',
        gap: 2,
      }}
    >
      {props.children}
    </Box>
  );
}
