import ChevronRightIcon from '@mui/icons-material/ChevronRight';
import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';
import { RequiredMark } from './LabelledInput';

/** A titled group of fields, which are mounted only while it is open. */
export function Fold(props: {
  label: string;
  required?: boolean;
  open: boolean;
  onToggle(open: boolean): void;
  badges?: ReactNode;
  actions?: ReactNode;
  path?: string;
  children: ReactNode;
}) {
  const { label, open } = props;
  return (
    <Box
      role="group"
      aria-label={label}
      data-path={props.path}
      sx={{ minWidth: 0 }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5 }}>
        <ButtonBase
          aria-expanded={open}
          onClick={() => props.onToggle(!open)}
          sx={{
            flex: 1,
            justifyContent: 'flex-start',
            gap: 1,
            p: 1,
            borderRadius: 1,
            textAlign: 'left',
            typography: 'body2',
            fontWeight: 600,
            bgcolor: 'action.hover',
            '&:hover': { bgcolor: 'action.selected' },
            '&.Mui-focusVisible': { outline: 2, outlineColor: 'primary.main' },
          }}
        >
          <ChevronRightIcon
            fontSize="small"
            sx={{ rotate: open ? '90deg' : '0deg', transition: 'rotate 120ms' }}
          />
          <span>
            {label}
            {props.required && <RequiredMark />}
          </span>
          {props.badges}
        </ButtonBase>
        <Box sx={{ display: 'flex', minWidth: 30 }}>{props.actions}</Box>
      </Box>
      {open && (
        <Stack
          gap={2}
          sx={{
            ml: { xs: 0.5, sm: 2 },
            pl: { xs: 1, sm: 2 },
            pt: 1.5,
            pb: 0.5,
            borderLeft: 2,
            borderColor: 'divider',
          }}
        >
          {props.children}
        </Stack>
      )}
    </Box>
  );
}
