import {
  health,
  NO_NAMESPACE,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import SearchIcon from '@mui/icons-material/Search';
import Autocomplete from '@mui/material/Autocomplete';
import Box from '@mui/material/Box';
import InputAdornment from '@mui/material/InputAdornment';
import TextField from '@mui/material/TextField';
import { useEffect, useRef, useState } from 'react';
import { useClusters, useClusterTitle, useOfferings } from '../api/hooks';
import { useT } from '../translation';
import { groupRef, shortRef } from '../ui/entityRefs';
import type { UrlFilter } from './useUrlFilter';

const TYPING_MS = 250;

function Search({ url }: { url: UrlFilter }) {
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

function Choice(props: {
  url: UrlFilter;
  name: 'cluster' | 'offering' | 'namespace' | 'owner' | 'health';
  options: string[];
  labelOf: (option: string) => string;
  /** Reads a typed value, where the options are only those seen so far. */
  typed?: (text: string) => string;
}) {
  const { url, name, options, labelOf, typed } = props;
  const t = useT();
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
      renderInput={params => (
        <TextField {...params} label={t(`resources.field.${name}`)} />
      )}
    />
  );
}

export function Filters({
  url,
  items,
}: {
  url: UrlFilter;
  items: ResourceSummary[];
}) {
  const t = useT();
  const clusters = useClusters().data ?? [];
  const clusterTitle = useClusterTitle();
  const offerings = useOfferings().data?.items ?? [];
  // Choosing one namespace narrows the list, and must not take the others off the menu.
  const [seen] = useState({
    namespaces: new Set<string>(),
    owners: new Set<string>(),
  });
  for (const { namespace, owner } of items) {
    seen.namespaces.add(namespace);
    seen.owners.add(owner);
  }

  return (
    <Box
      role="search"
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(auto-fit, minmax(150px, 1fr))',
        gap: 1.5,
        mb: 2,
      }}
    >
      <Search url={url} />
      <Choice
        url={url}
        name="health"
        options={health.options}
        labelOf={word => {
          const known = health.safeParse(word).data;
          return known ? t(`resources.health.${known}`) : word;
        }}
      />
      <Choice
        url={url}
        name="offering"
        options={offerings.map(({ name }) => name)}
        labelOf={name =>
          offerings.find(offering => offering.name === name)?.kind ?? name
        }
      />
      <Choice
        url={url}
        name="namespace"
        typed={text => text.trim()}
        options={[...seen.namespaces]}
        labelOf={name =>
          name === NO_NAMESPACE ? t('resources.clusterScoped') : name
        }
      />
      <Choice
        url={url}
        name="cluster"
        options={clusters.map(({ name }) => name)}
        labelOf={clusterTitle}
      />
      <Choice
        url={url}
        name="owner"
        typed={text => groupRef(text.trim())}
        options={[...seen.owners]}
        labelOf={shortRef}
      />
    </Box>
  );
}
