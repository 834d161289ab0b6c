import { useLocation, useSearchParams } from 'react-router-dom';

/** One of a few views, kept in the address so that a reload, a link and a change of theme all keep it. */
export function useUrlChoice<Choice extends string>(
  name: string,
  choices: readonly Choice[],
  fallback: Choice = choices[0],
) {
  const [search, setSearch] = useSearchParams();
  const { state } = useLocation();
  function choose(choice: Choice) {
    const next = new URLSearchParams(search);
    next.set(name, choice);
    setSearch(next, { replace: true, state });
  }
  const chosen = choices.find(choice => choice === search.get(name));
  return [chosen ?? fallback, choose] as const;
}
