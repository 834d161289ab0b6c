import {
  isJsonObject,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '../wire/json';
import { memberSchema } from './defaults';
import { wordsOf } from './labels';
import { definedEntries, type ValuePath } from './values';

const ENCODING = /( (value|hash|base64|b64|pem|data|json|plain|text|wo))+$/;
const CERTAIN =
  /(passwords?|passwd|passphrase|(^| )(pwd|pass)|(api|auth|access|refresh)token|(^| )token|api ?keys?|private ?key|secret ?access ?key|client ?secret|connection string)$/;
// These hold a secret in some XRDs, and name a Secret or one of its keys in others.
const LIKELY =
  /(secret|(^| )credentials?|(secret|access|account|admin|app|auth|client|encryption|license|master|setup|shared|signing) ?key)$/;
const NAMES_A_SECRET =
  /(existing|external|pull|tls|ca|cert|certificate|connection|credentials?|password|token|config|output|source|destination|target|k8s|kubernetes) secret( key)?$/;
const DESCRIBES_A_REFERENCE =
  /\b(name|arn|id|path) (of|to|for)\b|\bsecret name\b|\bkey (name )?(in|within|inside|of|from) (the |a |that )?[\w ]{0,30}secret|\breference\b|\bsecret (containing|that (contains|holds)|holding)\b/i;

/**
 * Whether a field holds a password-like string, as opposed to the name of a
 * place where one is kept. The schema is optional and sharpens the answer.
 * @public
 */
export function isSensitive(key: string, schema?: JsonSchema): boolean {
  if (schema?.type !== undefined && schema.type !== 'string') return false;
  const widget = schema?.['x-ui-widget'];
  if (widget === 'password' || schema?.format === 'password') return true;
  if (widget === 'text' || schema?.enum) return false;
  const name = wordsOf(key.slice(-200))
    .join(' ')
    .toLowerCase()
    .replace(/ ?\d+$/, digits => (digits === '64' ? digits : ''))
    .replace(ENCODING, '');
  if (CERTAIN.test(name)) return true;
  return (
    LIKELY.test(name) &&
    !NAMES_A_SECRET.test(name) &&
    !DESCRIBES_A_REFERENCE.test(schema?.description ?? '')
  );
}

/** The name that says what a member of an object holds, which is not always its key. */
function nameToJudge(
  key: string,
  object: JsonObject,
  objectName: string,
  schema: JsonSchema | undefined,
): string {
  const isMap = schema?.additionalProperties
    ? !schema.properties
    : !schema?.properties && /(passwords|keys)$/i.test(objectName);
  const names = [
    ...(key === 'value' && typeof object.name === 'string'
      ? [object.name]
      : []),
    ...(key === 'value' || isMap ? [objectName] : []),
  ];
  return names.find(name => isSensitive(name)) ?? key;
}

/**
 * Copies a value with each password-like string replaced, or left out where
 * `replace` returns nothing. Items of a list, values of a map and a member called
 * `value` also go by the name around them, or by the `name` beside them.
 * @public
 */
export function replaceSensitive(
  schema: JsonSchema | undefined,
  root: JsonValue,
  replace: (value: string, path: ValuePath) => string | undefined,
): JsonValue {
  function visit(
    value: JsonValue,
    node: JsonSchema | undefined,
    key: string,
    path: ValuePath,
  ): JsonValue | undefined {
    if (typeof value === 'string') {
      return isSensitive(key, node) ? replace(value, path) : value;
    }
    if (Array.isArray(value)) {
      return value
        .map((item, index) => visit(item, node?.items, key, [...path, index]))
        .filter(item => item !== undefined);
    }
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(
      definedEntries(value).flatMap(([name, member]) => {
        const kept = visit(
          member,
          memberSchema(node, name),
          nameToJudge(name, value, key, node),
          [...path, name],
        );
        return kept === undefined ? [] : [[name, kept]];
      }),
    );
  }
  return visit(root, schema, '', []) ?? null;
}
