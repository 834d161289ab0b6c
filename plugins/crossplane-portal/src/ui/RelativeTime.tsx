import { useEffect, useState } from 'react';

const units = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function relative(seconds: number, language?: string): string {
  const [unit, size] = units.find(
    ([, length]) => Math.abs(seconds) >= length,
  ) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(
    Math.trunc(seconds / size),
    unit,
  );
}

/** A time as its distance from now, which stays current. */
export function RelativeTime({ time }: { time: string }) {
  const [, setTick] = useState(0);
  const date = new Date(time);
  const seconds = (date.getTime() - Date.now()) / 1000;
  const recent = Math.abs(seconds) < 60;
  useEffect(() => {
    const timer = setInterval(
      () => setTick(Date.now()),
      recent ? 1000 : 30_000,
    );
    return () => clearInterval(timer);
  }, [recent]);

  if (Number.isNaN(seconds)) return <>{time}</>;
  const language = document.documentElement.lang || undefined;
  return (
    <time
      dateTime={time}
      title={date.toLocaleString(language)}
      style={{ whiteSpace: 'nowrap' }}
    >
      {relative(seconds, language)}
    </time>
  );
}
