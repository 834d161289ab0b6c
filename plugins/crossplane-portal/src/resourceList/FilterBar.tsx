import FilterListIcon from '@mui/icons-material/FilterList';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useT } from '../translation';
import { Search } from './filterInputs';
import type { UrlValues } from './useUrlFilter';

/** A search box and the choices that narrow a list. On a phone the choices are behind one button. */
export function FilterBar(props: {
  url: UrlValues;
  /** The names of the choices, which the button counts. */
  names: string[];
  children: ReactNode;
}) {
  const { url, names } = props;
  const t = useT();
  const [unfolded, setUnfolded] = useState(false);
  const count = names.filter(name => url.values(name).length).length;
  return (
    <Box
      role="search"
      sx={{
        display: 'grid',
        gridTemplateColumns: {
          xs: 'minmax(0, 1fr) auto',
          sm: 'repeat(auto-fit, minmax(140px, 1fr))',
        },
        gap: 1.5,
        mb: 1.5,
      }}
    >
      <Search url={url} />
      <Button
        variant="outlined"
        startIcon={<FilterListIcon />}
        aria-expanded={unfolded}
        onClick={() => setUnfolded(!unfolded)}
        sx={{ display: { sm: 'none' } }}
      >
        {t('activity.filters')}
        {count > 0 && ` (${count})`}
      </Button>
      <Box
        sx={{
          display: { xs: unfolded ? 'grid' : 'none', sm: 'contents' },
          gridColumn: '1 / -1',
          gap: 1.5,
        }}
      >
        {props.children}
      </Box>
    </Box>
  );
}
