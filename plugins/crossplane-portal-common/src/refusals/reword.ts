import { placeholdersIn } from './placeholders';
import { isRefusalCode, type RefusalCode } from './refusal';
import { refusalSentences } from './sentences';

type Wording = (code: RefusalCode, values: Record<string, string>) => string;

/**
 * Says a refusal in other words, from its innermost sentences outwards. One with a code that this
 * version does not know, or without the params for it, keeps its English.
 */
export function reword(
  refused: { message: string; code?: unknown; params?: unknown },
  wording: Wording,
): string {
  const params = new Map<string, unknown>(Object.entries(refused.params ?? {}));

  function visit(english: string, code: unknown, prefix: string): string {
    if (!isRefusalCode(code)) return english;
    const values: Record<string, string> = {};
    for (const name of placeholdersIn(refusalSentences[code])) {
      const key = prefix + name;
      const text = params.get(key);
      if (typeof text !== 'string') return english;
      values[name] = visit(text, params.get(`${key}.code`), `${key}.`);
    }
    return wording(code, values);
  }

  return visit(refused.message, refused.code, '');
}
