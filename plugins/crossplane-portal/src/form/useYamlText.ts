import {
  parseYaml,
  sameValue,
  toYaml,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useState } from 'react';

/**
 * A value as YAML text to edit. The user's own layout and comments stay for as
 * long as the value is the one that their text gave.
 *
 * @param accept - Takes what was read, and returns the value that results or why none does.
 * @param keepUnreadable - Lets text with an error stay even when the value changes by other means.
 */
export function useYamlText(
  value: JsonValue | undefined,
  accept: (read: JsonValue | undefined) => ReturnType<typeof parseYaml>,
  { keepUnreadable = false } = {},
) {
  const [typed, setTyped] = useState<{
    text: string;
    value: JsonValue | undefined;
    error?: string;
  }>();
  const stays =
    (keepUnreadable && !!typed?.error) || sameValue(typed?.value, value);
  const current = stays ? typed : undefined;
  return {
    text: current?.text ?? (value === undefined ? '' : toYaml(value)),
    error: current?.error,
    /** False while the text is made from the value. */
    isTyped: !!current,
    onChange(text: string) {
      const parsed = parseYaml(text);
      const result = parsed.error ? parsed : accept(parsed.value);
      setTyped({
        text,
        value,
        ...(result.error ? { error: result.error } : result),
      });
    },
  };
}
