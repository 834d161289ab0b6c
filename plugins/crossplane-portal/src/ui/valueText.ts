import {
  isJsonObject,
  type FieldPath,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export function valueText(value: JsonValue | undefined): string {
  if (value === undefined) return '—';
  return typeof value === 'string' && value ? value : JSON.stringify(value);
}

export function pathText(path: FieldPath): string {
  return path
    .map((part, index) => {
      if (typeof part === 'number') return `[${part}]`;
      return index ? `.${part}` : part;
    })
    .join('');
}

/** Each value inside `value` under its path. A list of plain values stays whole. */
export function leavesOf(
  value: JsonValue,
  path: FieldPath = [],
): [string, string][] {
  if (isJsonObject(value) && (Object.keys(value).length || !path.length))
    return Object.entries(value).flatMap(([key, child]) =>
      leavesOf(child, [...path, key]),
    );
  if (Array.isArray(value) && value.some(isJsonObject))
    return value.flatMap((child, index) => leavesOf(child, [...path, index]));
  return [[pathText(path), valueText(value)]];
}
