const PLACEHOLDER = /\{\{(\w+)\}\}/g;

/** The names between the braces of a sentence such as `{{name}} is being deleted`. */
export type Placeholders<Sentence> =
  Sentence extends `${string}{{${infer Name}}}${infer Rest}`
    ? Name | Placeholders<Rest>
    : never;

export function placeholdersIn(sentence: string): string[] {
  return [...sentence.matchAll(PLACEHOLDER)].map(([, name]) => name);
}

/** In one pass, so that braces in a value stay text. */
export function fillIn(sentence: string, values: Record<string, string>) {
  return sentence.replace(PLACEHOLDER, (_, name: string) => values[name]);
}
