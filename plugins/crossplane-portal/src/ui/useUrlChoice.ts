import { useLocation, useSearchParams } from 'react-router-dom';

/** One parameter of the address. Setting it keeps the others, and adds no entry to the history. */
export function useUrlParam(name: string) {
  const [search, setSearch] = useSearchParams();
  const { state } = useLocation();
  function set(value: string) {
    const next = new URLSearchParams(search);
    next.set(name, value);
    setSearch(next, { replace: true, state });
  }
  return [search.get(name), set] as const;
}

/** One of a few views, kept in the address so that a reload, a link and a change of theme all keep it. */
export function useUrlChoice<Choice extends string>(
  name: string,
  choices: readonly Choice[],
  fallback: Choice = choices[0],
): [Choice, (choice: Choice) => void] {
  const [value, choose] = useUrlParam(name);
  return [choices.find(choice => choice === value) ?? fallback, choose];
}
