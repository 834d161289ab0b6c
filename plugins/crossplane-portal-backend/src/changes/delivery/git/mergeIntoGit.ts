/*
 * An edit is planned against the cluster, but committed to a manifest that
 * lacks the cluster's defaults and may be ahead of it.
 */
import {
  formatPath,
  isJsonObject,
  memberSchema,
  parseYaml,
  REDACTED,
  refusal,
  sameValue,
  validateSpec,
  valueAt,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits, type Edit } from '../../../model/edits';
import { FieldConflictError } from '../../../model/errors';
import { objectAt, stringAt } from '../../../model/kubeObject';
import { authoredPart } from '../../../model/machinery';
import type { ManifestUpdate } from '../../../model/ManifestEdit';
import { hasVariable, isSubstituted, withoutSubstitution } from './variables';

/** Unquoted, `yes` is true to kubectl but text to Kustomize, which also gives a date a time of day. */
function isOtherReading(
  live: JsonValue | undefined,
  stored: JsonValue,
): boolean {
  if (typeof live !== 'string') return false;
  if (typeof stored === 'boolean')
    return (
      /^(y|n|yes|no|on|off)$/i.test(live) && parseYaml(live).value === stored
    );
  return live === `${stored}T00:00:00Z`;
}

/** Whether the cluster has all that Git says. It may have more, from defaults. */
function covers(live: JsonValue | undefined, stored: JsonValue): boolean {
  if (live === REDACTED) return true;
  if (Array.isArray(stored)) {
    return (
      Array.isArray(live) &&
      live.length === stored.length &&
      stored.every((item, i) => covers(live[i], item))
    );
  }
  return isJsonObject(stored) && isJsonObject(live)
    ? Object.entries(stored).every(([key, member]) =>
        covers(valueAt(live, [key]), member),
      )
    : live === stored || isOtherReading(live, stored);
}

/** An object that Git leaves to its default loses that default once one of its fields is written, so that is written first. */
function spellingOutDefaults(
  stored: JsonObject,
  edits: Edit[],
  spec: JsonSchema,
): Edit[] {
  const seen = new Set<string>();
  return edits.flatMap(edit => {
    const defaults: Edit[] = [];
    let schema: JsonSchema | undefined = { properties: { spec } };
    let value: JsonValue | undefined = stored;
    for (const [depth, key] of edit.path.slice(0, -1).entries()) {
      schema = memberSchema(schema, key);
      value = valueAt(value, [key]);
      if (value !== undefined || !isJsonObject(schema?.default)) continue;
      value = schema.default;
      const path = edit.path.slice(0, depth + 1);
      if (!seen.has(formatPath(path))) defaults.push({ path, value });
      seen.add(formatPath(path));
    }
    return [...defaults, edit];
  });
}

/**
 * Carries edits that were made against the cluster over to the manifest in Git,
 * which may be ahead of it. What else differs there is kept.
 */
export function mergeIntoGit(sides: {
  stored: JsonObject;
  live: JsonObject;
  edits: Edit[];
  schema: JsonSchema;
  /** Where the manifest is. */
  file?: string;
}): JsonObject {
  const { stored, live, schema, file = 'Git' } = sides;
  const edits = sides.edits.filter(
    ({ path, value }) => !sameValue(valueAt(stored, path), value),
  );
  const conflicts = edits.filter(({ path }) => {
    const inGit = valueAt(stored, path) ?? undefined;
    return inGit !== undefined && !covers(valueAt(live, path), inGit);
  });
  if (conflicts.length) {
    throw new FieldConflictError(
      conflicts.map(({ path }) => ({
        path,
        ...(isSubstituted(stored) && hasVariable(valueAt(stored, path))
          ? refusal('set-by-flux-variable', { file })
          : refusal('differs-in-git')),
      })),
    );
  }
  const merged = applyEdits(stored, spellingOutDefaults(stored, edits, schema));
  return withoutSubstitution(merged, edits, stored, file);
}

/** Git may have moved on in fields that the edit leaves alone, so the two are checked together. */
export function requireValid(
  { schemas, object }: ManifestUpdate,
  stored: JsonObject,
  merged: JsonObject,
): void {
  const schema =
    schemas[stringAt(stored, 'apiVersion') ?? ''] ?? schemas[object.apiVersion];
  const [before, after] = [stored, merged].map(manifest =>
    authoredPart({ schema }, objectAt(manifest, 'spec')),
  );
  const errors = validateSpec(schema, after, before);
  if (!errors.length) return;
  throw new FieldConflictError(
    errors.map(({ path, ...problem }) => ({
      path,
      ...refusal('invalid-in-git', { problem }),
    })),
  );
}
