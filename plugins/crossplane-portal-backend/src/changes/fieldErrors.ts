/*
 * Puts the API server's refusal of a write on the fields that it is about,
 * without the values that it quotes.
 */
import {
  isJsonObject,
  refusal,
  valueAt,
  type FieldError,
  type FieldPath,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { KubeError } from '../kube/KubeError';
import {
  coded,
  FieldConflictError,
  RefusedError,
  TooLargeError,
} from '../model/errors';
import type { Scrubber } from '../model/redaction';
import type { ResourceLocation } from '../model/resource';

/** Finding a field looks at every key around it, and the server names each one that is wrong. */
const MAX_ERRORS = 100;

/** Turns the server's `spec.tags.a.b/c` into a path. Keys can hold dots, so the object decides where each ends. */
export function resolvePath(
  field: string,
  object: JsonValue | undefined,
): FieldPath {
  if (!field) return [];
  const rest = (length: number) => field.slice(length).replace(/^\./, '');
  const spellingOf = (key: string) =>
    [key, `[${key}]`].find(
      text =>
        text &&
        field.startsWith(text) &&
        ['', '.', '['].includes(field.charAt(text.length)),
    ) ?? '';
  const [key] = Object.keys(isJsonObject(object) ? object : {})
    .filter(spellingOf)
    .sort((a, b) => b.length - a.length);
  if (key !== undefined) {
    const inner = rest(spellingOf(key).length);
    return [key, ...resolvePath(inner, valueAt(object, [key]))];
  }
  const [spelling, bracketed] = /^\[([^\]]*)\]|^.[^.[]*/s.exec(field) ?? [
    field,
  ];
  const step =
    bracketed !== undefined && /^\d+$/.test(bracketed)
      ? Number(bracketed)
      : (bracketed ?? spelling);
  return [step, ...resolvePath(rest(spelling.length), valueAt(object, [step]))];
}

function locate(field: string | undefined, object: JsonObject): FieldPath {
  if (field === 'metadata.name') return ['name'];
  if (field === 'metadata.namespace') return ['namespace'];
  return field && /^spec($|[.[])/.test(field) ? resolvePath(field, object) : [];
}

/** Drops the quoted value, which the form shows anyway and which may be a password. */
function withoutValue(message: string, field = ''): string {
  const short = message
    .replace(/^(Invalid|Unsupported) value: ("(?:[^"\\]|\\.)*"|[^\s"]+): /, '')
    .replace(/^Duplicate value: .*/s, 'Occurs more than once')
    .replace(`${field} in body `, '');
  return short.charAt(0).toUpperCase() + short.slice(1);
}

const said = (path: FieldPath, message: string): FieldError => ({
  path,
  ...refusal('cluster-message', { message }),
});

function fieldErrorsOf(
  { message, details, status }: KubeError,
  object: JsonObject,
): FieldError[] {
  if (status === 404)
    return [
      {
        path: ['namespace'],
        ...refusal('no-such-namespace', { namespace: String(details.name) }),
      },
    ];
  const unknown = [...message.matchAll(/unknown field \\?"(.+?)\\?"/g)];
  if (unknown.length && message.includes('strict decoding error')) {
    return unknown.slice(0, MAX_ERRORS).map(([, field]) => ({
      path: locate(field, object),
      ...refusal('field-unknown-to-cluster', { field }),
    }));
  }
  const causes = (details.causes ?? []).filter(
    cause => !cause.message.includes('some validation rules were not checked'),
  );
  if (!causes.length) return [said([], message)];
  return causes.slice(0, MAX_ERRORS).map(({ field, message: text }) => {
    const path = locate(field, object);
    const elsewhere =
      !path.length && field && field !== '<nil>' ? `${field}: ` : '';
    return said(path, `${elsewhere}${withoutValue(text, field)}`);
  });
}

/** Turns the server's verdict on a write into errors on fields. Any other failure passes through, scrubbed. */
export function explainRefusal(
  error: unknown,
  object: JsonObject,
  scrub: Scrubber,
): unknown {
  if (!(error instanceof KubeError)) return error;
  error.message = scrub(error.message);
  const { status, details, refused, message } = error;
  if (status === 413)
    return coded(TooLargeError, refusal('too-large-for-cluster', { message }));
  const verdict =
    status === 400 ||
    status === 422 ||
    (status === 403 && !refused) ||
    (status === 404 && details.kind === 'namespaces');
  if (!verdict && !message.includes('denied the request')) return error;
  return new RefusedError(
    fieldErrorsOf(error, object).map(found => {
      const text = scrub(found.message);
      // The params of a sentence that has lost a secret would still hold it.
      return text === found.message ? found : said(found.path, text);
    }),
  );
}

export function nameTaken({ placement, address }: ResourceLocation): Error {
  const { namespace, type } = placement;
  return new FieldConflictError([
    {
      path: ['name'],
      ...(namespace
        ? refusal('name-taken-in-namespace', {
            kind: type.kind,
            name: address.name,
            namespace,
          })
        : refusal('name-taken', { kind: type.kind, name: address.name })),
    },
  ]);
}
