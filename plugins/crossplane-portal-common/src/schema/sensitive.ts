import {
  isJsonObject,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '../wire/json';
import { memberSchema } from './defaults';
import { wordsOf } from './labels';
import { MAX_DEPTH } from './limits';
import { definedEntries, type ValuePath } from './values';

const ENCODING = /( (value|hash|base64|b64|pem|data|json|plain|text|wo))+$/;
const CERTAIN =
  /(passwords?|passwd|passphrase|(^| )(pwd|pass)|(api|auth|access|refresh)token|(^| )token|api ?keys?|private ?key|secret ?access ?key|client ?secret|connection string|(^| )authorization( header)?|^(set )?cookie)$/;
// These hold a secret in some XRDs, and name a Secret or one of its keys in others.
const LIKELY =
  /(secret|(^| )credentials?|(secret|access|account|admin|app|auth|client|encryption|license|master|setup|shared|signing|subscription|functions) ?key)$/;
const NAMES_A_SECRET =
  /(existing|external|pull|tls|ca|cert|certificate|connection|credentials?|password|token|config|output|source|destination|target|k8s|kubernetes) secret( key)?$/;
const DESCRIBES_A_REFERENCE =
  /\b(name|arn|id|path) (of|to|for)\b|\bsecret name\b|\bkey (name )?(in|within|inside|of|from) (the |a |that )?[\w ]{0,30}secret|\breference\b|\bsecret (containing|that (contains|holds)|holding)\b/i;

// A field called `authorization` may say how, rather than with what.
const AUTHORIZATION_MODE =
  /^(none|aws_iam|iam|custom|cognito_user_pools|jwt|oidc|rbac|simple|(en|dis)abled|required|optional)$/i;
// The halves of a pair, such as `{key, value}` or `{ParameterName, ParameterValue}`.
const PAIR_NAME =
  /(^| )(name|key)$|^(env|header|option|param|parameter|path|property|setting|var|variable)$/;
const PAIR_VALUE = /(^| )(values?|val)( string)?$|^(content|data|text)$/;
const PAIR_FLAG = /^(is )?(sensitive|secret|secure|masked)$/;
/** No request is this deep, but an object from a cluster can be deep enough to exhaust the stack. */
const MAX_SEARCHED_DEPTH = 2 * MAX_DEPTH;

const phraseOf = (key: string) =>
  wordsOf(key.slice(-200)).join(' ').toLowerCase();

function subjectOf(key: string): string {
  return phraseOf(key)
    .replace(/ ?\d+$/, digits => (digits === '64' ? digits : ''))
    .replace(ENCODING, '');
}

/** For a name in free text, where no schema can clear up a doubt. */
export function isCertainlySensitive(key: string): boolean {
  return CERTAIN.test(subjectOf(key));
}

/** Whether the value of a sensitive name is a mere setting. */
export function isSetting(key: string, value: string): boolean {
  return AUTHORIZATION_MODE.test(value) && /authorization$/.test(phraseOf(key));
}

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
  const name = subjectOf(key);
  if (CERTAIN.test(name)) return true;
  return (
    LIKELY.test(name) &&
    !NAMES_A_SECRET.test(name) &&
    !DESCRIBES_A_REFERENCE.test(schema?.description ?? '')
  );
}

/** The sensitive name that an object gives to its value, if it is a pair that has one. */
function pairNameOf(object: JsonObject): string | undefined {
  // A toleration or a selector compares a label, whatever that is called.
  if ((object.operator || object.effect) && !object.name) return undefined;
  for (const [key, member] of definedEntries(object)) {
    if (member === true && PAIR_FLAG.test(phraseOf(key))) return 'password';
    if (member === 'SecureString' && key === 'type') return 'password';
    const names = typeof member === 'string' && PAIR_NAME.test(phraseOf(key));
    if (names && isSensitive(member)) return member;
  }
  return undefined;
}

/** Whether a member is the value of a pair such as `{name: DB_PASSWORD, value}`. */
export function isNamedAsSecret(
  key: string,
  object: JsonValue | undefined,
  schema?: JsonSchema,
): boolean {
  const name =
    isJsonObject(object) &&
    PAIR_VALUE.test(phraseOf(key)) &&
    pairNameOf(object);
  return !!name && isSensitive(name, schema);
}

/** For each member of an object, the name that says what it holds, which is not always its key. */
function namesToJudge(
  object: JsonObject,
  objectName: string,
  schema: JsonSchema | undefined,
): (key: string) => string {
  const isMap = schema?.additionalProperties
    ? !schema.properties
    : !schema?.properties && /(passwords|keys)$/i.test(objectName.slice(-9));
  const around = isSensitive(objectName) ? objectName : undefined;
  const values = new Set(
    Object.keys(object).filter(key => PAIR_VALUE.test(phraseOf(key))),
  );
  const beside = values.size ? pairNameOf(object) : undefined;
  return key =>
    (values.has(key) ? beside : undefined) ??
    (key === 'value' || isMap ? around : undefined) ??
    key;
}

/**
 * Copies a value with each password-like string replaced, or left out where
 * `replace` returns nothing. Items of a list, values of a map and the value of a
 * pair also go by the name around them, or by the name or key beside them. What
 * is nested too deeply to be searched is replaced whole, as if it were `''`.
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
      return isSensitive(key, node) && !isSetting(key, value)
        ? replace(value, path)
        : value;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (path.length > MAX_SEARCHED_DEPTH) return replace('', path);
    if (Array.isArray(value)) {
      return value
        .map((item, index) => visit(item, node?.items, key, [...path, index]))
        .filter(item => item !== undefined);
    }
    const nameToJudge = namesToJudge(value, key, node);
    return Object.fromEntries(
      definedEntries(value).flatMap(([name, member]) => {
        const kept = visit(
          member,
          memberSchema(node, name),
          nameToJudge(name),
          [...path, name],
        );
        return kept === undefined ? [] : [[name, kept]];
      }),
    );
  }
  return visit(root, schema, '', []) ?? null;
}
