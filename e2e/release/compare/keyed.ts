/** Compares what two records have under each released key. A key that is gone is a break, and a new one is not. */
export function keyedBreaks<Value>(
  released: Record<string, Value> | undefined,
  today: Record<string, Value> | undefined,
  prefix: string,
  compare: (old: Value, now: Value, at: string) => string[],
): string[] {
  return Object.entries(released ?? {}).flatMap(([key, old]) =>
    today && Object.hasOwn(today, key)
      ? compare(old, today[key], prefix + key)
      : [`${prefix}${key}: was removed`],
  );
}
