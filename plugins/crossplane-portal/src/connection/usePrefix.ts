import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';

/** The prefix of the variables' names, kept in the address as the chosen format is. */
export function usePrefix(fallback: string) {
  const [search, setSearch] = useSearchParams();
  // The address follows a moment later, which is too late for the caret.
  const [prefix, show] = useState(search.get('prefix') ?? fallback);
  function setPrefix(text: string) {
    const next = new URLSearchParams(search);
    next.set('prefix', text);
    show(text);
    setSearch(next, { replace: true });
  }
  return [prefix, setPrefix] as const;
}
