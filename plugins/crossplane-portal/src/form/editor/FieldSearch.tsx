import {
  formatPath,
  type Field,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import SearchIcon from '@mui/icons-material/Search';
import Autocomplete from '@mui/material/Autocomplete';
import ListItemText from '@mui/material/ListItemText';
import TextField from '@mui/material/TextField';
import { useMemo, useState, type RefObject } from 'react';
import { focusWithin } from '../focus';
import { useT } from '../../translation';
import { useEditor } from './context';

const LARGE_FORM = 20;
const MAX_RESULTS = 30;

interface Entry {
  field: Field;
  path: ValuePath;
  trail: string[];
}

function* entriesUnder({ field, path, trail }: Entry): Generator<Entry> {
  const element = field.element();
  if (element)
    yield* entriesUnder({ field: element, path: [...path, 0], trail });
  for (const child of field.children().filter(({ hidden }) => !hidden)) {
    const entry = {
      field: child,
      path: [...path, child.key],
      trail: [...trail, child.label],
    };
    yield entry;
    yield* entriesUnder(entry);
  }
}

/** Fields named by the words come first, then those under them or described by them. */
function search(entries: Entry[], query: string): Entry[] {
  const words = query
    .toLowerCase()
    .split(/[\s.]+/)
    .filter(Boolean);
  const found = (text: string) =>
    words.filter(word => text.toLowerCase().includes(word)).length;
  return entries
    .flatMap(entry => {
      const name = `${entry.field.label} ${entry.field.key}`;
      const place = `${entry.trail.join(' ')} ${entry.path.join(' ')}`;
      const text = `${place} ${entry.field.schema.description ?? ''}`;
      if (found(text) < words.length) return [];
      return {
        entry,
        score: found(name) + found(place) - entry.path.length / 100,
      };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_RESULTS)
    .map(({ entry }) => entry);
}

/** Jumps to any field of a large form, unfolding the way to it. */
export function FieldSearch({ within }: { within: RefObject<HTMLElement> }) {
  const t = useT();
  const editor = useEditor();
  const [query, setQuery] = useState('');
  const [large, allEntries] = useMemo(() => {
    const walk = entriesUnder({
      field: editor.root,
      path: ['spec'],
      trail: [],
    });
    const entries: Entry[] = [];
    // The rest of the schema is walked only if somebody searches.
    function upTo(count: number) {
      while (entries.length < count) {
        const next = walk.next();
        if (next.done) break;
        entries.push(next.value);
      }
      return entries;
    }
    return [
      upTo(LARGE_FORM).length >= LARGE_FORM,
      () => upTo(Infinity),
    ] as const;
  }, [editor]);
  if (!large) return null;

  function goTo(path: ValuePath) {
    editor.update({ searchTarget: path });
    requestAnimationFrame(() => {
      // A field inside a list with no items has no input yet; its list is nearest.
      const way = path.map((_, i) => formatPath(path.slice(0, i + 1)));
      const shown = [
        ...(within.current?.querySelectorAll<HTMLElement>('[data-path]') ?? []),
      ];
      focusWithin(
        shown.filter(({ dataset }) => way.includes(dataset.path ?? '')).pop(),
      );
      editor.update({ searchTarget: undefined });
    });
  }

  return (
    <Autocomplete<Entry>
      size="small"
      autoHighlight
      forcePopupIcon={false}
      value={null}
      inputValue={query}
      options={query.trim() ? search(allEntries(), query) : []}
      filterOptions={options => options}
      noOptionsText={t(query.trim() ? 'form.search.none' : 'form.search.hint')}
      getOptionLabel={({ field }) => field.label}
      onInputChange={(_, text, reason) =>
        setQuery(reason === 'input' ? text : '')
      }
      onChange={(_, entry) => entry && goTo(entry.path)}
      // With no match, Enter would submit the form.
      onKeyDown={event => event.key === 'Enter' && event.preventDefault()}
      renderOption={(props, { field, path, trail }) => (
        <li {...props} key={formatPath(path)}>
          <ListItemText
            primary={field.label}
            secondary={trail.slice(0, -1).join(' › ')}
            sx={{ m: 0 }}
          />
        </li>
      )}
      renderInput={({ InputProps, inputProps, ...params }) => (
        <TextField
          {...params}
          placeholder={t('form.search.label')}
          inputProps={{ ...inputProps, 'aria-label': t('form.search.label') }}
          InputProps={{
            ...InputProps,
            startAdornment: (
              <SearchIcon fontSize="small" color="action" sx={{ ml: 0.5 }} />
            ),
          }}
        />
      )}
      sx={{ mr: '34px' }}
    />
  );
}
