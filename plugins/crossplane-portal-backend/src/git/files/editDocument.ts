/*
 * Edits YAML that people wrote, keeping their comments and layout. The result
 * is parsed again and used only if it means exactly what was asked.
 */
import {
  parseYaml,
  sameValue,
  toYaml,
  valueAt,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { diffArrays } from 'diff';
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  type Document,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import {
  isJsonObject,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { keepSpelling } from './keepSpelling';

/** In this schema every scalar is text with its quoting, so none is read as 1.2 and written otherwise. */
const parse = (text: string): Document =>
  parseDocument(text, { schema: 'failsafe' });

const nodeOf = (value: JsonValue) => parse(toYaml(value)).contents;

function updateMap(map: YAMLMap, before: JsonObject, after: JsonObject) {
  if (!map.items.length) map.flow = false;
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, next] = [before, after].map(side => valueAt(side, [key]));
    if (sameValue(old, next)) continue;
    const pair = map.items.find(
      item => isScalar(item.key) && item.key.value === key,
    );
    if (next === undefined) map.delete(key);
    else if (pair) pair.value = updated(pair.value, old, next);
    else map.items.push(...(nodeOf({ [key]: next }) as YAMLMap).items);
  }
}

/** Items that stay keep their nodes, and one that takes another's place is edited. */
function updateList(list: YAMLSeq, before: JsonValue[], after: JsonValue[]) {
  if (!list.items.length) list.flow = false;
  const rest = list.items.map((node, i) => ({ node, value: before[i] }));
  let replaced: typeof rest = [];
  list.items = diffArrays(before, after, { comparator: sameValue }).flatMap(
    ({ added, removed, value: values }) => {
      if (added) {
        return values.map(value => {
          const old = replaced.shift();
          return updated(old?.node, old?.value, value);
        });
      }
      const taken = rest.splice(0, values.length);
      replaced = removed ? taken : [];
      return removed ? [] : taken.map(({ node }) => node);
    },
  );
}

function updated(
  node: unknown,
  before: JsonValue | undefined,
  after: JsonValue,
): unknown {
  if (isMap(node) && isJsonObject(before) && isJsonObject(after)) {
    updateMap(node, before, after);
    return node;
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
    updateList(node, before, after);
    return node;
  }
  const fresh = nodeOf(after);
  if (fresh && isNode(node)) {
    const { comment, commentBefore, spaceBefore } = node;
    Object.assign(fresh, { comment, commentBefore, spaceBefore });
  }
  return fresh;
}

/** Prints in the manner of `text`, so that new lines fit in. */
function printerFor(text: string): (document: Document) => string {
  const options = {
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    indent: /^[^\s#].*:\n( +)[^\s#-]/m.exec(text)?.[1].length ?? 2,
    indentSeq: !/^( *)[^\s#-].*:\n\1- /m.test(text),
    flowCollectionPadding: /[[{] \S/.test(text),
  };
  // YAML 1.1 reads these as line breaks, or refuses them. `toYaml` has put them in double quotes.
  return document =>
    document
      .toString(options)
      .replace(
        /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
        char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
}

/**
 * Changes one YAML document to hold `after`, and leaves the rest of its text
 * alone. Undefined where that cannot be done, as when an alias would carry the
 * change to another field.
 */
export function editDocument(
  text: string,
  after: JsonObject,
): string | undefined {
  const document = parse(text);
  const print = printerFor(text);
  try {
    const unchanged = print(document);
    updated(document.contents, parseYaml(text).value, after);
    const edited = print(document);
    return [keepSpelling(text, unchanged, edited), edited].find(candidate =>
      sameValue(parseYaml(candidate).value, after),
    );
  } catch {
    // The library refuses to print an alias whose anchor has gone.
    return undefined;
  }
}
