import {
  isJsonObject,
  REDACTED,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '../wire';
import { isPasswordFlag, passwordsInText } from './passwordsInText';
import { replaceSensitive } from './sensitive';
import { definedEntries, type ValuePath } from './values';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,256}:)[^\s/]{1,1024}@/g;

export function redactUrlPasswords(text: string): string {
  return text.replace(URL_PASSWORD, `$1${REDACTED}@`);
}

/** A manifest of a Secret that is held as text, as in a Helm value or a ConfigMap. */
function holdsSecretManifest(text: string): boolean {
  return (
    /\bkind"?: ?"?Secret\b/.test(text) && /\b(data|stringData)"?:/.test(text)
  );
}

/**
 * Like {@link replaceSensitive}, and also replaces what no field name gives
 * away: the values of Secrets inside other objects, and text with a password in it.
 * @public
 */
export function replaceSecrets(
  schema: JsonSchema | undefined,
  root: JsonObject,
  replace: (value: string, path: ValuePath) => string,
): JsonObject {
  function visit(
    value: JsonValue,
    path: ValuePath,
    wrapped: boolean,
  ): JsonValue {
    if (typeof value === 'string') {
      const secret =
        wrapped ||
        holdsSecretManifest(value) ||
        value.search(URL_PASSWORD) >= 0 ||
        passwordsInText(value).length > 0;
      return secret && value !== REDACTED ? replace(value, path) : value;
    }
    if (Array.isArray(value))
      return value.map((item, i) => {
        const flagged =
          typeof item === 'string' && isPasswordFlag(value[i - 1], item);
        return visit(item, [...path, i], wrapped || flagged);
      });
    if (!isJsonObject(value)) return value;
    const wraps = (key: string) =>
      key === LAST_APPLIED ||
      (value.kind === 'Secret' && (key === 'data' || key === 'stringData'));
    return Object.fromEntries(
      definedEntries(value).map(([key, member]) => [
        key,
        visit(member, [...path, key], wrapped || wraps(key)),
      ]),
    );
  }
  return visit(
    replaceSensitive(schema, root, replace),
    [],
    false,
  ) as JsonObject;
}
