/*
 * Edits say what an update changes, whichever way it is delivered: the API
 * client sends them as a JSON Patch, and Git delivery applies them to a
 * manifest.
 */
import type {
  JsonObject,
  JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { objectAt, type KubeObject } from './kubeObject';

/** One JSON Patch operation. Without a value, it removes. */
export interface Edit {
  path: string[];
  value?: JsonValue;
}

/** The object that results from edits. */
export function applyEdits(object: JsonObject, edits: Edit[]): JsonObject {
  function apply(
    parent: JsonObject,
    [key, ...rest]: string[],
    value: JsonValue | undefined,
  ): JsonObject {
    const member = rest.length
      ? apply(objectAt(parent, key), rest, value)
      : value;
    return member === undefined
      ? Object.fromEntries(
          Object.entries(parent).filter(([name]) => name !== key),
        )
      : { ...parent, [key]: member };
  }
  return edits.reduce(
    (result, { path, value }) => apply(result, path, value),
    object,
  );
}

/** Sets annotations, and removes those given as undefined. */
export function annotationEdits(
  { metadata }: KubeObject,
  wanted: Record<string, string | undefined>,
): Edit[] {
  const current = metadata.annotations;
  const edits = Object.entries(wanted)
    .filter(([key, value]) => current?.[key] !== value)
    .map(([key, value]) => ({ path: ['metadata', 'annotations', key], value }));
  return edits.length && !current
    ? [{ path: ['metadata', 'annotations'], value: {} }, ...edits]
    : edits;
}
