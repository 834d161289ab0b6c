import {
  isJsonObject,
  type Column,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';

type Step = (value: JsonValue) => JsonValue[];

function membersOf(value: JsonValue): JsonValue[] {
  return typeof value === 'object' && value !== null
    ? Object.values(value)
    : [];
}

function field(key: string): Step {
  return value =>
    isJsonObject(value) && Object.hasOwn(value, key) ? [value[key]] : [];
}

const grammar: [RegExp, (match: RegExpExecArray) => Step][] = [
  [/^(\.\*|\.?\[\*\])/, () => membersOf],
  [/^\.((?:\\.|[^.[\\])+)/, ([, key]) => field(key.replace(/\\(.)/g, '$1'))],
  [/^\.?\[(['"])(.*?)\1\]/, ([, , key]) => field(key.replaceAll('\\.', '.'))],
  [
    /^\[(-?\d+)\]/,
    ([, at]) =>
      value =>
        Array.isArray(value) ? value.slice(Number(at)).slice(0, 1) : [],
  ],
  [
    /^\[\?\(@([^\s=!)]+) *(==|!=) *(['"]?)(.*?)\3\)\]/,
    ([, path, operator, , wanted]) =>
      value =>
        membersOf(value).filter(
          item =>
            (String(columnValue(item, path)) === wanted) ===
            (operator === '=='),
        ),
  ],
];

/**
 * The first match of a printer column's path, as `kubectl get` shows it.
 * JSONPath libraries know neither Kubernetes' escaped dots nor its paths without `$`.
 */
export function columnValue(
  root: JsonValue,
  path: string,
): JsonValue | undefined {
  let values = [root];
  for (let rest = path.trim(); rest;) {
    const text = rest;
    const rule = grammar.find(([pattern]) => pattern.test(text));
    const match = rule?.[0].exec(text);
    if (!rule || !match) return undefined;
    values = values.flatMap(rule[1](match));
    rest = rest.slice(match[0].length);
  }
  return values[0];
}

interface PrinterColumn {
  name: string;
  description?: string;
  jsonPath: string;
}

/** A list shows health and age by itself. */
export const isKeyValue = ({ jsonPath }: PrinterColumn) =>
  !/^\s*\.(status\.conditions|metadata\.creationTimestamp)\b/.test(jsonPath);

/** `manifest` must be redacted already. */
export function columnsOf(
  manifest: JsonValue,
  columns: PrinterColumn[],
): Column[] {
  return columns.map(({ jsonPath, ...column }) => ({
    ...column,
    path: /^\.spec(\.[\w-]+)+$/.test(jsonPath)
      ? jsonPath.split('.').slice(1)
      : undefined,
    value: columnValue(manifest, jsonPath),
  }));
}
