/*
 * The string formats that the API server checks. Its parsers are more lenient
 * than the RFCs (and than zod's), so each test here errs towards accepting: the
 * dry run catches the rest, while a false refusal could not be overruled.
 */
import { refusal, type Refusal } from '../refusals';

interface Format {
  expected: Refusal;
  accepts(text: string): boolean;
}

const matching = (pattern: RegExp, expected: Refusal): Format => ({
  expected,
  accepts: text => pattern.test(text),
});

function isDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  const date = new Date(`${text}T00:00:00Z`);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(text);
}

function isDateTime(text: string): boolean {
  const [date, time = ''] = text.toLowerCase().split('t');
  return (
    isDate(date) &&
    /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d([^\n]\d+)?(z|[+-]\d\d:\d\d)$/u.test(time)
  );
}

function isIpv4(text: string): boolean {
  const parts = text.split('.');
  return parts.length === 4 && parts.every(p => /^\d+$/.test(p) && +p <= 255);
}

function isIpv6(text: string): boolean {
  const tail = text.slice(text.lastIndexOf(':') + 1);
  const hex = isIpv4(tail) ? `${text.slice(0, -tail.length)}0:0` : text;
  const halves = hex.split('::');
  const groups = halves.flatMap(half => (half ? half.split(':') : []));
  return (
    groups.every(group => /^0*[0-9a-f]{1,4}$/i.test(group)) &&
    (halves.length === 1
      ? groups.length === 8
      : halves.length === 2 && groups.length < 8)
  );
}

function isCidr(text: string): boolean {
  const [, address, bits] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  if (!address) return false;
  return isIpv4(address) ? +bits <= 32 : isIpv6(address) && +bits <= 128;
}

const uuid = (version = '[0-9a-f]', variant = '[0-9a-f]') =>
  matching(
    new RegExp(
      `^[0-9a-f]{8}-?[0-9a-f]{4}-?${version}[0-9a-f]{3}-?${variant}[0-9a-f]{3}-?[0-9a-f]{12}$`,
      'i',
    ),
    refusal('format-uuid'),
  );

function knownFormats(): Record<string, Format> {
  return {
    date: { accepts: isDate, expected: refusal('format-date') },
    datetime: {
      accepts: isDateTime,
      expected: refusal('format-date-time'),
    },
    duration: matching(
      /^[+-]?0$|\d\.?\s*[nuµμmshdw]/i,
      refusal('format-duration'),
    ),
    ipv4: {
      accepts: text => isIpv4(text) || (text.includes('.') && isIpv6(text)),
      expected: refusal('format-ipv4'),
    },
    ipv6: { accepts: isIpv6, expected: refusal('format-ipv6') },
    cidr: { accepts: isCidr, expected: refusal('format-cidr') },
    mac: matching(
      /^[0-9a-f]{2,16}([:.-][0-9a-f]{2,4})*$/i,
      refusal('format-mac'),
    ),
    uri: matching(/^(\/|\*$|[a-z][a-z0-9+.-]*:)/i, refusal('format-uri')),
    email: matching(/[^@]@[^@]/, refusal('format-email')),
    hostname: matching(
      /^[\p{L}\p{S}\d][\p{L}\p{S}\d.-]{0,254}$/u,
      refusal('format-hostname'),
    ),
    byte: {
      accepts: text => text.length % 4 === 0 && /^[\w+/-]*={0,2}$/.test(text),
      expected: refusal('format-base64'),
    },
    uuid: uuid(),
    uuid3: uuid('3'),
    uuid4: uuid('4', '[89ab]'),
    uuid5: uuid('5', '[89ab]'),
    bsonobjectid: matching(/^[0-9a-f]{24}$/i, refusal('format-object-id')),
    hexcolor: matching(/^#?([0-9a-f]{3}){1,2}$/i, refusal('format-hex-colour')),
    rgbcolor: matching(/^rgb\([\d\s,]+\)$/, refusal('format-rgb-colour')),
    isbn: matching(/^[\d\sX-]{10,}$/, refusal('format-isbn')),
    isbn10: matching(/^[\d\sX-]{10,}$/, refusal('format-isbn')),
    isbn13: matching(/^[\d\s-]{13,}$/, refusal('format-isbn')),
    creditcard: matching(/^(\D*\d){13}/, refusal('format-card')),
    ssn: matching(/^\d{3}[- ]?\d\d[- ]?\d{4}$/, refusal('format-ssn')),
    password: { accepts: () => true, expected: refusal('format-text') },
  };
}

let formats: Map<string, Format> | undefined;

/** Nothing for a format that the API server ignores, such as `int32`. */
export function formatNamed(name: string | undefined): Format | undefined {
  formats ??= new Map(Object.entries(knownFormats()));
  return name ? formats.get(name.replace(/-/g, '')) : undefined;
}
