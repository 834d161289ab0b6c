import Box from '@mui/material/Box';
import GlobalStyles from '@mui/material/GlobalStyles';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';

/** Without it, a bar at the foot would cover a field that Tab has just reached. */
export function KeepsFocusInView() {
  return <GlobalStyles styles={{ html: { scrollPaddingBottom: 130 } }} />;
}

/** Stays in view at the foot of a long form. */
export function ActionBar({ children }: { children: ReactNode }) {
  return (
    <Stack
      direction="row"
      gap={1}
      sx={{
        position: 'sticky',
        bottom: { xs: 56, sm: 0 },
        zIndex: 2,
        py: 1.5,
        borderTop: 1,
        borderColor: 'divider',
        bgcolor: 'background.default',
      }}
    >
      <KeepsFocusInView />
      {children}
    </Stack>
  );
}

/** Keeps a form's lines short enough to read on a wide screen. */
export function Column({ children }: { children: ReactNode }) {
  return <Box maxWidth={1200}>{children}</Box>;
}
