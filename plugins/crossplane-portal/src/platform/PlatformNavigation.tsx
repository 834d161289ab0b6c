import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import MenuItem from '@mui/material/MenuItem';
import Stack from '@mui/material/Stack';
import type { Theme } from '@mui/material/styles';
import TextField from '@mui/material/TextField';
import useMediaQuery from '@mui/material/useMediaQuery';
import { Link, useNavigate } from 'react-router-dom';
import { useT } from '../translation';

/** The platform view's pages: a column beside them, or on a phone one menu. */
export function PlatformNavigation<Page extends string>(props: {
  pages: { name: Page; label: string; to: string }[];
  current: Page;
}) {
  const { pages, current } = props;
  const t = useT();
  const navigate = useNavigate();
  const isWide = useMediaQuery((theme: Theme) => theme.breakpoints.up('md'), {
    noSsr: true,
  });
  return (
    <Box
      component="nav"
      aria-label={t('platform.title')}
      sx={{ flex: { md: '0 0 176px' } }}
    >
      {isWide ? (
        <Stack gap={0.25} sx={{ position: 'sticky', top: 16 }}>
          {pages.map(({ name, label, to }) => (
            <Button
              key={name}
              component={Link}
              to={to}
              color="inherit"
              aria-current={name === current ? 'page' : undefined}
              sx={{
                justifyContent: 'flex-start',
                px: 1.5,
                color: 'text.primary',
                fontWeight: name === current ? 700 : 400,
                bgcolor: name === current ? 'action.selected' : undefined,
              }}
            >
              {label}
            </Button>
          ))}
        </Stack>
      ) : (
        <TextField
          select
          fullWidth
          size="small"
          label={t('platform.page')}
          value={pages.find(({ name }) => name === current)?.to}
          onChange={event => navigate(event.target.value)}
        >
          {pages.map(({ name, label, to }) => (
            <MenuItem key={name} value={to}>
              {label}
            </MenuItem>
          ))}
        </TextField>
      )}
    </Box>
  );
}
