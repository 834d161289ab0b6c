import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useId, type ReactNode } from 'react';

/** A titled card, which assistive technology sees as a region. */
export function Panel(props: {
  title: string;
  actions?: ReactNode;
  /** Colours its border, beside a title that says the same. */
  tone?: 'error';
  children: ReactNode;
}) {
  const id = useId();
  return (
    <Paper
      component="section"
      variant="outlined"
      aria-labelledby={id}
      sx={{
        minWidth: 0,
        borderRadius: 2,
        borderColor: props.tone && `${props.tone}.main`,
      }}
    >
      <Stack
        direction="row"
        alignItems="center"
        gap={1}
        px={2.5}
        minHeight={56}
      >
        <Typography
          id={id}
          component="h3"
          fontSize={17}
          fontWeight={700}
          flex={1}
          py={1.75}
          sx={{ overflowWrap: 'anywhere' }}
        >
          {props.title}
        </Typography>
        {props.actions}
      </Stack>
      <Box
        sx={{
          px: 2.5,
          pb: 2.5,
          fontFamily: theme => theme.typography.fontFamily,
        }}
      >
        {props.children}
      </Box>
    </Paper>
  );
}
