import SearchIcon from '@mui/icons-material/Search';
import Autocomplete from '@mui/material/Autocomplete';
import InputAdornment from '@mui/material/InputAdornment';
import TextField from '@mui/material/TextField';
import { useEffect, useRef, useState } from 'react';
import { useT } from '../translation';
import type { UrlValues } from './useUrlFilter';

const TYPING_MS = 250;

export function Search({ url }: { url: UrlValues }) {
  const t = useT();
  // What is typed shows at once, and reaches the address when the typing stops.
  const [typed, setTyped] = useState<string>();
  const [applied = ''] = url.values('q');
  const latest = useRef(url);
  latest.current = url;
  if (typed === applied) setTyped(undefined);
  useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(
      () => latest.current.set({ q: [typed] }),
      TYPING_MS,
    );
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <TextField
      size="small"
      type="search"
      placeholder={t('resources.list.search')}
      value={typed ?? applied}
      onChange={event => setTyped(event.target.value)}
      inputProps={{ maxLength: 200, 'aria-label': t('resources.list.search') }}
      InputProps={{
        startAdornment: (
          <InputAdornment position="start">
            <SearchIcon fontSize="small" />
          </InputAdornment>
        ),
      }}
    />
  );
}

export function Choice(props: {
  url: UrlValues;
  name: string;
  label: string;
  options: string[];
  labelOf: (option: string) => string;
  /** Reads a typed value, where the options are only those seen so far. */
  typed?: (text: string) => string;
}) {
  const { url, name, options, labelOf, typed } = props;
  const chosen = url.values(name);
  return (
    <Autocomplete
      multiple
      size="small"
      limitTags={1}
      freeSolo={Boolean(typed)}
      forcePopupIcon
      disableClearable
      value={chosen}
      options={[...new Set([...options, ...chosen])].sort()}
      getOptionLabel={labelOf}
      getOptionKey={option => option}
      onChange={(_, next) =>
        url.set({ [name]: typed ? next.map(typed) : next })
      }
      ChipProps={{ sx: { my: '1px' } }}
      renderInput={params => <TextField {...params} label={props.label} />}
    />
  );
}
