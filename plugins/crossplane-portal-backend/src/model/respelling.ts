/*
 * Clouds hand a value back in a spelling of their own. Case and precision matter
 * in most fields, so each allowance holds only for the fields or forms that it names.
 */
import {
  isJsonObject,
  sameValue,
  type FieldPath,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** `field` is the name of the nearest property. */
type Respelling = (desired: string, observed: string, field: string) => boolean;

/** The cloud chooses what a version leaves open: 16 is 16.4 and 1.30 is 1.30.5-gke.1, but 1.2 is not 1.20. */
const completedVersion: Respelling = (desired, observed, field) => {
  if (!/version$/i.test(field)) return false;
  const wanted = desired.replace(/^v|\.x$/g, '');
  const seen = observed.replace(/^v/, '');
  return (
    desired === 'latest' ||
    seen === wanted ||
    (/\d$/.test(wanted) &&
      ['.', '-'].some(next => seen.startsWith(wanted + next)))
  );
};

/** Azure's display names: West Europe is westeurope. */
const place: Respelling = (desired, observed, field) => {
  const normal = (name: string) => name.replaceAll(' ', '').toLowerCase();
  return (
    /(location|region)s?$/i.test(field) && normal(desired) === normal(observed)
  );
};

/** Words from a fixed list, and names that their service folds. */
const CASELESS_FIELD =
  /(window|engine|protocol|type|tier|sku|skuName|class|mode|identifier|resourceGroupName|(subnet|parameter|option)GroupName|email)s?$/i;
/** A weekly time, an Azure resource ID, a UUID. */
const CASELESS_VALUE =
  /^(mon|tue|wed|thu|fri|sat|sun):\d\d:\d\d|^\/subscriptions\/|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const otherCase: Respelling = (desired, observed, field) =>
  desired.toLowerCase() === observed.toLowerCase() &&
  (CASELESS_FIELD.test(field) || CASELESS_VALUE.test(desired));

/** DNS ignores case, and a name may end in the root's dot. */
const dnsName: Respelling = (desired, observed, field) => {
  const normal = (name: string) => name.replace(/\.$/, '').toLowerCase();
  return (
    /^([\w*-]{1,63}\.){1,20}[a-z]{2,63}\.?$/i.test(desired) &&
    /name$|domain|host|fqdn|records?$|target/i.test(field) &&
    normal(desired) === normal(observed)
  );
};

/** Google answers a name or a path with the whole link. */
const selfLink: Respelling = (desired, observed) =>
  /^(https:\/\/\w+\.googleapis\.com\/|projects\/)/.test(observed) &&
  observed.endsWith(`/${desired}`);

const DATE_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

const sameInstant: Respelling = (desired, observed) =>
  [desired, observed].every(text => DATE_TIME.test(text)) &&
  Date.parse(desired) === Date.parse(observed);

/** A key or a script that YAML ended with a line break. */
const lastLineBreak: Respelling = (desired, observed) =>
  desired.replace(/\n$/, '') === observed.replace(/\n$/, '');

/** IAM gives a list of one back as that one, and any other in an order of its own. */
function normalPolicy(value: JsonValue): JsonValue {
  if (Array.isArray(value)) {
    const items = value.map(normalPolicy);
    return items.length === 1
      ? items[0]
      : items
          .map(item => ({ item, key: JSON.stringify(item) }))
          .sort((a, b) => a.key.localeCompare(b.key))
          .map(({ item }) => item);
  }
  return isJsonObject(value)
    ? Object.fromEntries(
        Object.keys(value)
          .sort()
          .map(key => [key, normalPolicy(value[key] ?? null)]),
      )
    : value;
}

function documentIn(text: string): JsonValue | undefined {
  try {
    if (!/^\s*[[{]/.test(text)) return undefined;
    const document: JsonValue = JSON.parse(text);
    return isJsonObject(document) && document.Statement
      ? normalPolicy(document)
      : document;
  } catch {
    return undefined;
  }
}

/** With its keys and spaces rearranged. */
const sameDocument: Respelling = (desired, observed) => {
  const document = documentIn(desired);
  return document !== undefined && sameValue(document, documentIn(observed));
};

const respellings = [
  completedVersion,
  place,
  otherCase,
  dnsName,
  selfLink,
  sameInstant,
  lastLineBreak,
  sameDocument,
];

/** A cloud hands these back to the letter, whatever their keys are called. */
const VERBATIM =
  /^(tags|tagsAll|labels|annotations|data|variables|environment|env|appSettings)$/;

/** Whether two values at this path mean the same. */
export function meanTheSame(
  desired: string,
  observed: string,
  path: FieldPath,
): boolean {
  if (desired === observed) return true;
  const keys = path.filter(step => typeof step === 'string');
  if (keys.slice(0, -1).some(key => VERBATIM.test(key)))
    return sameDocument(desired, observed, '');
  const field = keys.at(-1) ?? '';
  return respellings.some(isRespelt => isRespelt(desired, observed, field));
}
