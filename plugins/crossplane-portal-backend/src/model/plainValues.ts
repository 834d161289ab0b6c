import { isUtf8 } from 'node:buffer';
import {
  isSensitive,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** A host or a name is short. Anything longer is a file, which could hold anything. */
const MAX_BYTES = 1024;
/** As in `scheme://login@host`, and `Password=…` in a query or a connection string. */
const LOGIN = /:\/\/\S*@|(pass|pwd|secret|token|key|sig)\w*\s*=/i;

/**
 * The values of a Secret's `data` that may be shown without a reveal. One slip in an XRD must not
 * publish a password, so a key that is named like one is never plain, nor is a value that holds one.
 */
export function plainValuesOf(
  data: JsonObject,
  declared: string[],
): Record<string, string> {
  const values = Object.entries(data).map(([key, base64]) => ({
    key,
    bytes: Buffer.from(String(base64), 'base64'),
  }));
  const passwords = values
    .filter(({ key, bytes }) => isSensitive(key) && bytes.length > 0)
    .flatMap(({ bytes }) => [bytes, encodeURIComponent(bytes.toString())]);
  return Object.fromEntries(
    values
      .filter(
        ({ key, bytes }) =>
          declared.includes(key) &&
          !isSensitive(key) &&
          bytes.length <= MAX_BYTES &&
          isUtf8(bytes) &&
          !bytes.includes(0) &&
          !passwords.some(password => bytes.includes(password)) &&
          !LOGIN.test(bytes.toString()),
      )
      .map(({ key, bytes }) => [key, bytes.toString()]),
  );
}
