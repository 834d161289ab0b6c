import Box from '@mui/material/Box';
import type { ReactNode } from 'react';

/** Two columns on a wide screen, and one on a narrow. */
export function Columns({ children }: { children: ReactNode }) {
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: {
          xs: 'minmax(0, 1fr)',
          md: 'repeat(2, minmax(0, 1fr))',
        },
        alignItems: 'start',
        gap: 2,
      }}
    >
      {children}
    </Box>
  );
}
