import { fillIn, placeholdersIn, type Placeholders } from './placeholders';
import { refusalSentences } from './sentences';

export type RefusalCode = keyof typeof refusalSentences;

/** An English sentence, and what it was made from. */
export interface Refusal {
  message: string;
  code: RefusalCode;
  /** Absent where the sentence has no placeholder. */
  params?: Record<string, string>;
}

/** A refusal or a field error may be part of another's sentence. */
type Param =
  | string
  | number
  | { message: string; code?: string; params?: Record<string, string> };

type NamesOf<Code extends RefusalCode> = Placeholders<
  (typeof refusalSentences)[Code]
>;

type ParamsOf<Code extends RefusalCode> = [NamesOf<Code>] extends [never]
  ? []
  : [params: Record<NamesOf<Code>, Param>];

export function isRefusalCode(code: unknown): code is RefusalCode {
  return typeof code === 'string' && Object.hasOwn(refusalSentences, code);
}

/** Params are flat text, so a refusal given as `reason` becomes `reason`, `reason.code` and `reason.<its param>`. */
function flatten(name: string, value: Param): [string, string][] {
  if (typeof value !== 'object') return [[name, String(value)]];
  const { message, code, params } = value;
  const inner = code === undefined ? [] : Object.entries({ code, ...params });
  return [
    [name, message],
    ...inner.map(([key, text]): [string, string] => [`${name}.${key}`, text]),
  ];
}

/** Scrub a value before it goes in. Only what the sentence shows is kept. */
export function refusal<Code extends RefusalCode>(
  code: Code,
  ...given: ParamsOf<Code>
): Refusal;
export function refusal(
  code: RefusalCode,
  given: Record<string, Param> = {},
): Refusal {
  const sentence = refusalSentences[code];
  const names = placeholdersIn(sentence);
  if (!names.length) return { message: sentence, code };
  const params = Object.fromEntries(
    names.flatMap(name => flatten(name, given[name])),
  );
  return { message: fillIn(sentence, params), code, params };
}
