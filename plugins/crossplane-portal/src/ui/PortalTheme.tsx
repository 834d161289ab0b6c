import {
  alpha,
  createTheme,
  ThemeProvider,
  type Theme,
} from '@mui/material/styles';
import type { ReactNode } from 'react';

function adjustTheme(theme: Theme): Theme {
  const { palette } = theme;
  const tint = (color: string) =>
    palette.mode === 'dark' ? { backgroundColor: alpha(color, 0.14) } : {};
  return createTheme(theme, {
    components: {
      // Material's dark alerts are nearly black on Backstage's grey pages.
      MuiAlert: {
        styleOverrides: {
          standardError: tint(palette.error.main),
          standardWarning: tint(palette.warning.main),
          standardInfo: tint(palette.info.main),
          standardSuccess: tint(palette.success.main),
        },
      },
      // Material marks the focus only by a faint ripple.
      MuiButtonBase: {
        styleOverrides: {
          root: {
            '&.Mui-focusVisible': {
              outline: `2px solid ${palette.text.primary}`,
              outlineOffset: -2,
            },
          },
        },
      },
      MuiAlertTitle: { styleOverrides: { root: { fontWeight: 700 } } },
      MuiButton: {
        defaultProps: { disableElevation: true },
        styleOverrides: { root: { textTransform: 'none' } },
      },
      MuiToggleButton: {
        styleOverrides: {
          root: { textTransform: 'none', color: palette.text.secondary },
          sizeSmall: { padding: '6px 12px' },
        },
      },
    },
  });
}

/** The portal's own theme, with the few changes that the plugin's pages need. */
export function PortalTheme({ children }: { children: ReactNode }) {
  return <ThemeProvider theme={adjustTheme}>{children}</ThemeProvider>;
}
