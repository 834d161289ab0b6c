import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';

/** What few readers need, one click away. */
export function Disclosure(props: { label: string; children: ReactNode }) {
  return (
    <Box component="details" sx={{ minWidth: 0 }}>
      <Box
        component="summary"
        sx={{ cursor: 'pointer', typography: 'body2', py: 0.5 }}
      >
        {props.label}
      </Box>
      <Stack gap={1} mt={1}>
        {props.children}
      </Stack>
    </Box>
  );
}
