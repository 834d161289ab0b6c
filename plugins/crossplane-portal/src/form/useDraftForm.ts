import { useState } from 'react';
import { draftStorage, type Draft } from './draft';
import { useDraftOwner } from './DraftOwner';
import { createForm } from './formState';

/** A form that starts from the draft saved under `id`, or else from `initial`. `resume` brings a saved one up to date. */
export function useDraftForm(
  id: string,
  initial: () => Draft,
  resume = (saved: Draft) => saved,
) {
  const user = useDraftOwner();
  const [storage] = useState(() => draftStorage(user, id));
  function start(key: number) {
    const found = storage.load();
    return {
      key,
      saved: found,
      form: createForm(found ? resume(found) : initial()),
    };
  }
  const [{ key, saved, form }, setStart] = useState(() => start(0));
  function discard() {
    storage.clear();
    setStart(start(key + 1));
  }
  return { key, form, storage, saved, onDiscard: saved ? discard : undefined };
}
