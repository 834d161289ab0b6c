import { resourceFilter } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useSearchParams } from 'react-router-dom';

/** The parameters of the address, each with any number of values. */
export function useUrlValues() {
  const [search, setSearch] = useSearchParams();
  const values = (name: string) => search.getAll(name).filter(Boolean);
  return {
    values,
    /** Those of `names` that are given, as lists but for the `single` ones. */
    read: (names: string[], single: string[]) =>
      Object.fromEntries(
        names
          .filter(name => values(name).length > 0)
          .map(name => [
            name,
            single.includes(name) ? values(name)[0] : values(name),
          ]),
      ),
    set(changes: Record<string, string[]>) {
      const next = new URLSearchParams(search);
      for (const [name, list] of Object.entries(changes)) {
        next.delete(name);
        for (const value of list) if (value) next.append(name, value);
      }
      setSearch(next, { replace: true });
    },
  };
}

export type UrlValues = ReturnType<typeof useUrlValues>;

/** The list's filter, kept in the address under the names that the API uses. */
export function useUrlFilter() {
  const url = useUrlValues();
  const given = url.read(resourceFilter.keyof().options, [
    'q',
    'mine',
    'readOnly',
    'mustAct',
    'expiresBefore',
  ]);
  const { data, error } = resourceFilter.safeParse(given);
  return {
    ...url,
    filter: data,
    problem: error?.issues[0],
    narrowed: Object.keys(given).some(name => name !== 'mine'),
    clear: () =>
      url.set(
        Object.fromEntries(
          Object.keys(given)
            .filter(name => name !== 'mine' || !data)
            .map(name => [name, []]),
        ),
      ),
  };
}

export type UrlFilter = ReturnType<typeof useUrlFilter>;
