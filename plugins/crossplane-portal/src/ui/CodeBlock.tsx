import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { CopyButton } from './CopyButton';

export const MONOSPACE =
  'ui-monospace, SFMono-Regular, Menlo, Consolas, monospace';

export function CodeBlock(props: {
  label: string;
  text: string;
  /** In place of the button that copies `text`. */
  actions?: ReactNode;
}) {
  return (
    <Box
      sx={{
        display: 'flex',
        alignItems: 'flex-start',
        bgcolor: 'action.hover',
        borderRadius: 1,
      }}
    >
      <Box
        component="pre"
        role="group"
        aria-label={props.label}
        sx={{
          flex: 1,
          minWidth: 0,
          m: 0,
          p: 1.5,
          font: `13px/1.6 ${MONOSPACE}`,
          whiteSpace: 'pre-wrap',
          overflowWrap: 'anywhere',
        }}
      >
        {props.text}
      </Box>
      <Box sx={{ display: 'flex', p: 1 }}>
        {props.actions ?? <CopyButton what={props.label} text={props.text} />}
      </Box>
    </Box>
  );
}
