import Box from '@mui/material/Box';
import { alpha } from '@mui/material/styles';
import type SvgIcon from '@mui/material/SvgIcon';
import type { ReactNode } from 'react';

export type Tone = 'success' | 'info' | 'warning' | 'error' | 'neutral';

/** A tone as the colour of a bar in a chart. */
export const fillOf = (tone: Tone) =>
  tone === 'neutral' ? 'text.disabled' : `${tone}.main`;

/** A state as an icon and a word, so that colour is never the only sign. */
export function Pill(props: {
  tone: Tone;
  icon: typeof SvgIcon;
  title?: string;
  /** For a detail that stands beside the main state. */
  outlined?: boolean;
  children: ReactNode;
}) {
  const { tone, icon: Icon, title, outlined, children } = props;
  return (
    <Box
      component="span"
      title={title}
      sx={({ palette, typography }) => {
        const color =
          tone === 'neutral' ? palette.text.secondary : palette[tone].main;
        return {
          display: 'inline-flex',
          alignItems: 'center',
          gap: 0.5,
          padding: '2px 10px 2px 6px',
          borderRadius: 3,
          fontFamily: typography.fontFamily,
          fontSize: 13,
          fontWeight: 500,
          lineHeight: '20px',
          whiteSpace: 'nowrap',
          verticalAlign: 'middle',
          color: 'text.primary',
          bgcolor: outlined ? undefined : alpha(color, 0.14),
          boxShadow: outlined
            ? `inset 0 0 0 1px ${palette.action.disabled}`
            : undefined,
          '& svg': { color, fontSize: 16 },
        };
      }}
    >
      <Icon />
      {children}
    </Box>
  );
}
