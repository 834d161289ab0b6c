import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';

export function PageHeading(props: {
  title: string;
  /** Shown beside the title. */
  badges?: ReactNode;
  subtitle?: ReactNode;
  actions?: ReactNode;
}) {
  return (
    <Stack direction="row" flexWrap="wrap" alignItems="center" gap={2} mb={2}>
      <Box sx={{ flex: '1 1 320px', minWidth: 0 }}>
        <Stack direction="row" flexWrap="wrap" alignItems="center" gap={1.5}>
          <Typography
            variant="h4"
            component="h2"
            sx={{ m: 0, overflowWrap: 'anywhere' }}
          >
            {props.title}
          </Typography>
          {props.badges}
        </Stack>
        {props.subtitle && (
          <Typography
            component="div"
            variant="body2"
            color="text.secondary"
            mt={0.5}
          >
            {props.subtitle}
          </Typography>
        )}
      </Box>
      <Stack direction="row" flexWrap="wrap" alignItems="center" gap={1}>
        {props.actions}
      </Stack>
    </Stack>
  );
}
