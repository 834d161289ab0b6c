import { styled } from '@mui/material/styles';
import Tabs from '@mui/material/Tabs';

/** Backstage's theme draws all tabs in one colour, and nearly white on hover even when dark. */
export const TabBar = styled(Tabs)(({ theme: { palette, breakpoints } }) => ({
  borderBottom: `1px solid ${palette.divider}`,
  '& [role=tab]': {
    minWidth: 0,
    letterSpacing: 0,
    [breakpoints.down('sm')]: { paddingInline: 8, fontSize: 13 },
    color: palette.text.secondary,
    '&:hover': { background: palette.action.hover },
    '&[aria-selected=true]': { color: palette.text.primary },
  },
}));
