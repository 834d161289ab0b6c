/*
 * Passwords that sit inside a string together with their name: a header, a
 * variable, a flag, a connection string, or a line of YAML or JSON. Every
 * pattern is bounded or anchored, so that a long text takes linear time.
 */
import { isCertainlySensitive, isSetting } from './sensitive';

/** Each gives a name, and ends where the value starts. */
const NAMED = [
  // DB_PASSWORD=x, --password=x, Server=a;Password=x, ?token=x
  { name: /(?:^|[\s;&?,"'])([\w.-]{1,100})=(?!=)/g, value: /[^\s;&]+/y },
  // "password": "x"
  { name: /"([\w.-]{1,100})": ?(?=")/g, value: /"(?:[^"\\]|\\.){0,4096}"/y },
  // A line such as `password: x`, `password = x` or `Authorization: Bearer x`, but not a sentence.
  {
    name: /^[ \t-]{0,200}(\w[\w.-]{0,99})(?:: | = )/gm,
    value: /(?:(?:basic|bearer|token) )?\S+$|["'].*["']$/imy,
  },
];
const BEARER = /^Bearer ([\w.~+/=-]{16,})$/;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/;
/** A variable or a template that is filled in later, a switch, or nothing. */
const NO_PASSWORD = /^(\$[({]|\$[A-Z_]+$|\{\{|(true|false|null|\{\}|\[\])?$)/;

/** Whether the item after this one in a list of arguments is a password. */
export function isPasswordFlag(text: unknown, next: string): boolean {
  return (
    typeof text === 'string' &&
    /^--?[\w-]{1,100}$/.test(text) &&
    !next.startsWith('-') &&
    !NO_PASSWORD.test(next) &&
    isCertainlySensitive(text)
  );
}

/** The passwords that a text gives away by itself, whatever its field is called. */
export function passwordsInText(text: string): string[] {
  if (PRIVATE_KEY.test(text)) return [text];
  const found = BEARER.exec(text)?.slice(1) ?? [];
  for (const { name, value } of NAMED) {
    let taken = 0;
    for (const { 0: lead, 1: key, index } of text.matchAll(name)) {
      if (index < taken || !isCertainlySensitive(key)) continue;
      value.lastIndex = index + lead.length;
      const [given = ''] = value.exec(text) ?? [];
      taken = index + lead.length + given.length;
      const password = given.replace(/^["']|["']$/g, '');
      if (!NO_PASSWORD.test(password) && !isSetting(key, password))
        found.push(password);
    }
  }
  return found;
}
