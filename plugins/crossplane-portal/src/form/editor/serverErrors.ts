import {
  sameValue,
  valueAt,
  type FieldError,
  type JsonObject,
  type JsonSchema,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ErrorText } from '../../translation/useErrorText';
import { stepInto } from './specEdits';

type Rule = NonNullable<JsonSchema['x-kubernetes-validations']>[number];

const wordsIn = (text: string): string[] => text.match(/[a-z\d]+/gi) ?? [];

/** Whether a rule can be what refused the field at `below`, as seen from the rule's own node. */
function couldCause(rule: Rule, message: string, below: ValuePath): boolean {
  if (message.includes(rule.message ?? rule.rule)) return true;
  // A `messageExpression` leaves only the place to go by.
  return (
    !!rule.fieldPath &&
    sameValue(wordsIn(rule.fieldPath), wordsIn(below.join(' ')))
  );
}

/** The fields that an error is about: its own, and the others that its CEL rule names. */
function fieldsBehind(schema: JsonSchema, error: FieldError): ValuePath[] {
  const path = error.path.slice(1);
  const fields: ValuePath[] = [path];
  function addNamed(node: JsonSchema, at: ValuePath, words: Set<string>): void {
    const named = Object.entries(node.properties ?? {}).filter(([key]) =>
      wordsIn(key).every(word => words.has(word)),
    );
    if (named.length === 0) fields.push(at);
    for (const [key, child] of named) addNamed(child, [...at, key], words);
  }
  let node: JsonSchema | undefined = schema;
  for (const [depth, step] of path.entries()) {
    for (const rule of node?.['x-kubernetes-validations'] ?? []) {
      if (node && couldCause(rule, error.message, path.slice(depth)))
        addNamed(node, path.slice(0, depth), new Set(wordsIn(rule.rule)));
    }
    node = stepInto(node, step);
  }
  return fields;
}

/** Those of the server's errors about `refused.spec` that the changes since then cannot have mended. Pass them untranslated, since their English is matched with the schema's rules. */
export function standingErrors(
  schema: JsonSchema,
  refused: { errors: FieldError[]; spec: JsonObject },
  spec: JsonObject,
  errorText: ErrorText = error => error.message,
): FieldError[] {
  return refused.errors
    .filter(error =>
      fieldsBehind(schema, error).every(path =>
        sameValue(valueAt(spec, path), valueAt(refused.spec, path)),
      ),
    )
    .map(error => ({ ...error, message: errorText(error) }));
}
