import { useEffect, useState } from 'react';

const TYPING_MS = 400;

/** A value once it has stopped changing, so that not every keystroke becomes a call. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
