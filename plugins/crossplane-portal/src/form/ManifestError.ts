import {
  formatPath,
  valueAt,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** `problem` names one of the form's messages, and `values` fill it in. */
export class ManifestError extends Error {
  constructor(
    readonly problem:
      | 'notAManifest'
      | 'notOneItem'
      | 'otherKind'
      | 'otherVersion'
      | 'notText'
      | 'malformed'
      | 'misplaced'
      | 'fixed'
      | 'maskedMoved',
    readonly values: Record<string, string> = {},
  ) {
    super(problem);
  }
}

/** Refuses a value that is there but is not text. */
export function textAt(
  manifest: JsonObject,
  path: string[],
): string | undefined {
  const value = valueAt(manifest, path) ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  throw new ManifestError('notText', { field: formatPath(path) });
}
