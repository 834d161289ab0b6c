import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';

const validRef =
  /^[a-z][a-z0-9]*:[a-z0-9][-a-z0-9]*\/[a-z0-9]([-\w.@+]*[a-z0-9])?$/;

/** The full, lower-case form of a ref, or undefined if it is not one. */
export function normalizeRef(
  ref: string,
  defaultKind: string,
): string | undefined {
  try {
    const full = stringifyEntityRef(
      parseEntityRef(ref.trim(), { defaultKind, defaultNamespace: 'default' }),
    );
    return validRef.test(full.toLowerCase()) ? full.toLowerCase() : undefined;
  } catch {
    return undefined;
  }
}

/** Splits an annotation that holds a list, with commas or as a JSON or YAML flow array. */
export function splitList(text: string | undefined): string[] {
  return text?.split(/[\s,[\]"']+/).filter(Boolean) ?? [];
}

/** The valid refs in an annotation, in order. */
export function refsIn(
  text: string | undefined,
  defaultKind: string,
): string[] {
  return [
    ...new Set(
      splitList(text).flatMap(ref => normalizeRef(ref, defaultKind) ?? []),
    ),
  ];
}
