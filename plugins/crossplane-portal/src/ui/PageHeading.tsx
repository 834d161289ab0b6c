import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';

export function PageHeading(props: {
  title: string;
  icon?: ReactNode;
  /** Shown beside the title. */
  badges?: ReactNode;
  subtitle?: ReactNode;
  actions?: ReactNode;
}) {
  return (
    <Stack direction="row" flexWrap="wrap" alignItems="center" gap={2} mb={2}>
      <Stack
        direction="row"
        gap={1.5}
        sx={{ flex: { xs: '1 1 220px', sm: '1 1 420px' }, minWidth: 0 }}
      >
        {props.icon && <Box mt={0.5}>{props.icon}</Box>}
        <Box sx={{ minWidth: 0, overflowWrap: 'anywhere' }}>
          <Stack
            direction="row"
            flexWrap="wrap"
            alignItems="center"
            gap="4px 12px"
          >
            <Typography
              variant="h4"
              component="h2"
              sx={{ m: 0, fontSize: { xs: 22, sm: 26 } }}
            >
              {props.title}
            </Typography>
            {props.badges}
          </Stack>
          {props.subtitle && (
            <Typography component="div" variant="body2" color="text.secondary">
              {props.subtitle}
            </Typography>
          )}
        </Box>
      </Stack>
      <Stack
        direction="row"
        flexWrap="wrap"
        alignItems="center"
        gap={1}
        sx={{ '&:empty': { display: 'none' } }}
      >
        {props.actions}
      </Stack>
    </Stack>
  );
}
