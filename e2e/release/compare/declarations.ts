import { isDeepStrictEqual } from 'node:util';
import { keyedBreaks } from './keyed';
import { inlineRefs, Schema, schemaBreaks } from './schema';

/** Something that users refer to by name, such as an action, a permission or a command. */
export interface Declaration {
  /** Facts that must stay as they are. */
  fixed?: object;
  input?: Schema;
  output?: Schema;
}
export type Declarations = Record<string, Declaration>;

export function declarationBreaks(
  released: Declarations,
  today: Declarations,
): string[] {
  return keyedBreaks(released, today, '', (old, now, name) => [
    ...keyedBreaks<unknown>(
      { ...old.fixed },
      { ...now.fixed },
      `${name} `,
      (was, is, at) =>
        isDeepStrictEqual(was, is)
          ? []
          : [
              `${at}: went from ${JSON.stringify(was)} to ${JSON.stringify(is)}`,
            ],
    ),
    ...(['input', 'output'] as const).flatMap(direction =>
      schemaBreaks(
        inlineRefs(old[direction] ?? {}),
        inlineRefs(now[direction] ?? {}),
        direction,
        `${name} ${direction}`,
      ),
    ),
  ]);
}
