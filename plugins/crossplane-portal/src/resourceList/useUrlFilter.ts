import { resourceFilter } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useSearchParams } from 'react-router-dom';

type FilterName = keyof typeof resourceFilter.shape;
const names = resourceFilter.keyof().options;
const SINGLE: FilterName[] = ['q', 'mine', 'readOnly'];

/** The list's filter, kept in the address under the names that the API uses. */
export function useUrlFilter() {
  const [search, setSearch] = useSearchParams();
  const values = (name: FilterName) => search.getAll(name).filter(Boolean);
  const given = names.filter(name => values(name).length > 0);
  const { data, error } = resourceFilter.safeParse(
    Object.fromEntries(
      given.map(name => [
        name,
        SINGLE.includes(name) ? values(name)[0] : values(name),
      ]),
    ),
  );

  function set(changes: Partial<Record<FilterName, string[]>>) {
    const next = new URLSearchParams(search);
    for (const [name, list] of Object.entries(changes)) {
      next.delete(name);
      for (const value of list) if (value) next.append(name, value);
    }
    setSearch(next, { replace: true });
  }

  return {
    filter: data,
    problem: error?.issues[0],
    narrowed: given.some(name => name !== 'mine'),
    values,
    set,
    clear: () =>
      setSearch(data?.mine === undefined ? {} : { mine: String(data.mine) }, {
        replace: true,
      }),
  };
}

export type UrlFilter = ReturnType<typeof useUrlFilter>;
