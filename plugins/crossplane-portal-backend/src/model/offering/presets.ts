import {
  annotations,
  formatPath,
  jsonObject,
  REQUIRED,
  validateSpec,
  type JsonSchema,
  type Preset,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { readAnnotatedList, type AnnotatedList } from './annotatedList';

/** YAML reads a title such as 16 as a number. */
export const label = z.union([z.string().min(1), z.number()]).transform(String);

const preset = z.strictObject({
  name: label,
  title: label,
  description: z.string().optional(),
  spec: jsonObject,
});

export const readPresets = (text: string | undefined) =>
  readAnnotatedList(annotations.presets, text, preset);

/** Those that a version of the schema would take. A preset need not have every required field. */
export function presetsFor(
  schema: JsonSchema,
  presets: Preset[],
): AnnotatedList<Preset> {
  const list: AnnotatedList<Preset> = { entries: [], problems: [] };
  for (const entry of presets) {
    const error = validateSpec(schema, entry.spec).find(
      ({ message }) => message !== REQUIRED && !message.startsWith('Set '),
    );
    if (error)
      list.problems.push(
        `The preset ${entry.name} is left out. ${formatPath(error.path)}: ${error.message}`,
      );
    else list.entries.push(entry);
  }
  return list;
}
