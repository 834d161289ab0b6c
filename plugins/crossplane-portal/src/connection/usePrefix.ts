import { useState } from 'react';
import { useUrlParam } from '../ui/useUrlChoice';

/** The prefix of the variables' names, kept in the address as the chosen format is. */
export function usePrefix(fallback: string) {
  const [inUrl, keep] = useUrlParam('prefix');
  // The address follows a moment later, which is too late for the caret.
  const [prefix, show] = useState(inUrl ?? fallback);
  function setPrefix(text: string) {
    show(text);
    keep(text);
  }
  return [prefix, setPrefix] as const;
}
