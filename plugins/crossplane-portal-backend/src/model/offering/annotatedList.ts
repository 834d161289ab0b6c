import {
  parseYaml,
  valueAt,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z } from 'zod';

const MAX_ENTRIES = 50;

export interface AnnotatedList<Entry> {
  entries: Entry[];
  /** A sentence for each thing that was left out. */
  problems: string[];
}

/** Reads an annotation that holds a YAML list of named entries. A mistake costs only its own entry. */
export function readAnnotatedList<Entry extends { name: string }>(
  annotation: string,
  text: string | undefined,
  shape: z.ZodType<Entry>,
): AnnotatedList<Entry> {
  const ignored = (why: string) => ({
    entries: [],
    problems: [`The annotation ${annotation} is ignored. ${why}`],
  });
  if (text === undefined) return { entries: [], problems: [] };
  const { value = [], error } = parseYaml(text);
  if (error) return ignored(error);
  if (!Array.isArray(value))
    return ignored('It must be a YAML list, with a dash before each entry.');
  if (value.length > MAX_ENTRIES)
    return ignored(`It has more than ${MAX_ENTRIES} entries.`);

  const list: AnnotatedList<Entry> = { entries: [], problems: [] };
  value.forEach((item: JsonValue, i) => {
    const name = valueAt(item, ['name']);
    const leaveOut = (why: string) =>
      list.problems.push(
        `Entry ${i + 1}${typeof name === 'string' ? ` (${name.slice(0, 63)})` : ''} of ${annotation} is left out. ${why}.`,
      );
    const { data, error: invalid } = shape.safeParse(item, {
      error: issue => (issue.input === undefined ? 'Required' : undefined),
    });
    if (invalid)
      leaveOut(
        invalid.issues
          .map(({ path, message }) =>
            path.length ? `${path.join('.')}: ${message}` : message,
          )
          .join('; '),
      );
    else if (list.entries.some(entry => entry.name === data.name))
      leaveOut('An earlier one has the same name');
    else list.entries.push(data);
  });
  return list;
}
