import { useState } from 'react';
import { draftStorage, type Draft } from './draft';
import { useDraftOwner } from './DraftOwner';
import { createForm } from './formState';

/** A form that starts from the draft saved under `id`, or else from `initial`. */
export function useDraftForm(id: string, initial: () => Draft) {
  const user = useDraftOwner();
  const [storage] = useState(() => draftStorage(user, id));
  function start(key: number) {
    const saved = storage.load();
    return { key, restored: !!saved, form: createForm(saved ?? initial()) };
  }
  const [{ key, restored, form }, setStart] = useState(() => start(0));
  function discard() {
    storage.clear();
    setStart(start(key + 1));
  }
  return { key, form, storage, onDiscard: restored ? discard : undefined };
}
