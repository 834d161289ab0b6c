import type {
  FieldPath,
  JsonValue,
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
