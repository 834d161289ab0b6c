import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';

/** A line of lesser weight. */
export function Note({ children }: { children: ReactNode }) {
  return (
    <Typography variant="body2" color="text.secondary">
      {children}
    </Typography>
  );
}
