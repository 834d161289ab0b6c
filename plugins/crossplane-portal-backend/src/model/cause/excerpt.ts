const MAX_QUOTE_LENGTH = 300;

/** Keeps both ends, since a wrapped error has its context first and its root last. */
export function excerpt(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim().replace(/\.$/, '');
  if (line.length <= MAX_QUOTE_LENGTH) return line;
  const head = MAX_QUOTE_LENGTH / 3;
  return `${line.slice(0, head)} … ${line.slice(head - MAX_QUOTE_LENGTH)}`;
}
