/*
 * Writes a Secret's values as environment variables. A value can hold anything, so one that a
 * format cannot hold exactly is left out and reported, never altered.
 */

export function shellQuote(text: string): string {
  return `'${text.replace(/'/g, `'\\''`)}'`;
}

/**
 * Pairs each key with a variable's name. The resource's name goes in front,
 * since `PORT`, `USER` and `HOST` already mean something to most programs.
 */
export function variablesOf(resourceName: string, keys: string[]) {
  const taken = new Set<string>();
  return [...keys].sort().map(key => {
    const base = `${resourceName}_${key}`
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
  resourceName: string,
  values: Record<string, string>,
): Rendered {
  const leftOut: string[] = [];
  const dotenvOnly: string[] = [];
  const lines = variablesOf(resourceName, Object.keys(values)).map(
    ({ key, variable }) => {
      const quoted = dotenvQuote(values[key]);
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
  resourceName: string,
  values: Record<string, string>,
): Rendered {
  const variables = variablesOf(resourceName, Object.keys(values));
  const leftOut = Object.keys(values).filter(key => values[key].includes('\0'));
  return {
    text: variables
      .filter(({ key }) => !leftOut.includes(key))
      .map(
        ({ key, variable }) =>
          `export ${variable}=${shellQuote(values[key])}\n`,
      )
      .join(''),
    leftOut,
  };
}
