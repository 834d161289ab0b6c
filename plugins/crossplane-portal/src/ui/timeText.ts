const language = () => document.documentElement.lang || undefined;

/** A moment in the reader's own zone, which it names. A bare date is 00:00 UTC of that day. */
export function timeText(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return time;
  return date.toLocaleString(language(), {
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'short',
  });
}

/** A span in its two largest units, rounded down, so that it never promises more time than is left. */
export function spanText(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const amounts = Object.entries({
    day: Math.floor(seconds / 86_400),
    hour: Math.floor(seconds / 3600) % 24,
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
  });
  const largest = amounts.findIndex(
    ([unit, amount]) => amount || unit === 'second',
  );
  return amounts
    .slice(largest, largest + 2)
    .filter(([, amount], index) => amount || !index)
    .map(([unit, amount]) =>
      amount.toLocaleString(language(), {
        style: 'unit',
        unit,
        unitDisplay: 'long',
      }),
    )
    .join(' ');
}
