import { useEffect, useState } from 'react';

/** The time, which moves on in steps of this length. */
export function useNow(stepMs: number) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), stepMs);
    return () => clearInterval(timer);
  }, [stepMs]);
  return now;
}
