/*
 * Writes a Secret's values as environment variables. A value can hold anything, so one that a
 * format cannot hold exactly is left out and reported, never altered.
 */

export function shellQuote(text: string): string {
  return `'${text.replace(/'/g, `'\\''`)}'`;
}

/**
 * Pairs each key with a variable's name. A prefix is usual,
 * since `PORT`, `USER` and `HOST` already mean something to most programs.
 */
export function variablesOf(prefix: string, keys: string[]) {
  const taken = new Set<string>();
  return [...keys].sort().map(key => {
    const base = (prefix ? `${prefix}_${key}` : key)
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .replace(/[^A-Za-z0-9]+/g, '_')
      .replace(/^(?=\d)/, '_')
      .toLocaleUpperCase('en-US');
    let variable = base;
    for (let n = 2; taken.has(variable); n++) variable = `${base}_${n}`;
    taken.add(variable);
    return { key, variable };
  });
}

/** Each variable with its value. Frameworks look for a database's URL under this one name, so it has no prefix. */
function entriesOf(
  prefix: string,
  values: Record<string, string>,
  url?: string,
) {
  const entries = variablesOf(prefix, Object.keys(values)).map(entry => ({
    ...entry,
    value: values[entry.key],
  }));
  const variable = 'DATABASE_URL';
  return url && !entries.some(entry => entry.variable === variable)
    ? [...entries, { key: variable, variable, value: url }]
    : entries;
}

export interface Rendered {
  text: string;
  /** Keys whose values the format cannot hold. */
  leftOut?: string[];
  /** Keys that a dotenv parser reads correctly, but a shell does not. */
  dotenvOnly?: string[];
}

/**
 * dotenv has no escapes that its parsers agree on, so this picks a quote that
 * the value does not contain. A shell reads the first two choices alike.
 */
function dotenvQuote(
  value: string,
): { text: string; shell: boolean } | undefined {
  if (/[\r\0\u2028\u2029]/.test(value)) return undefined;
  // A backslash at the end would escape any closing quote.
  if (value.endsWith('\\'))
    return /[\s#'"`]/.test(value) ? undefined : { text: value, shell: false };
  if (!value.includes("'")) return { text: `'${value}'`, shell: true };
  if (!/["\\]/.test(value))
    return { text: `"${value}"`, shell: !/[$`]/.test(value) };
  return value.includes('`')
    ? undefined
    : { text: `\`${value}\``, shell: false };
}

export function dotenvFile(
  prefix: string,
  values: Record<string, string>,
  url?: string,
): Rendered {
  const leftOut: string[] = [];
  const dotenvOnly: string[] = [];
  const lines = entriesOf(prefix, values, url).map(
    ({ key, variable, value }) => {
      const quoted = dotenvQuote(value);
      if (!quoted) {
        leftOut.push(key);
        return `# ${variable} cannot be written in this format.\n`;
      }
      if (!quoted.shell) dotenvOnly.push(key);
      return `${variable}=${quoted.text}\n`;
    },
  );
  if (dotenvOnly.length)
    lines.unshift(
      '# For a dotenv library. Do not source this file in a shell.\n',
    );
  return { text: lines.join(''), leftOut, dotenvOnly };
}

export function shellExports(
  prefix: string,
  values: Record<string, string>,
  url?: string,
): Rendered {
  const variables = entriesOf(prefix, values, url);
  const leftOut = Object.keys(values).filter(key => values[key].includes('\0'));
  return {
    text: variables
      .filter(({ key }) => !leftOut.includes(key))
      .map(({ variable, value }) => `export ${variable}=${shellQuote(value)}\n`)
      .join(''),
    leftOut,
  };
}
