/*
 * An edit is planned against the cluster, but committed to a manifest that
 * lacks the cluster's defaults and may be ahead of it.
 */
import { ConflictError } from '@backstage/errors';
import {
  isJsonObject,
  memberSchema,
  sameValue,
  valueAt,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits, type Edit } from '../../../model/edits';
import { FieldConflictError } from '../../../model/errors';
import { stringAt } from '../../../model/kubeObject';

const SUBSTITUTE = [
  'metadata',
  'annotations',
  'kustomize.toolkit.fluxcd.io/substitute',
];

const hasVariable = (value: unknown) => JSON.stringify(value).includes('${');

/** Flux can fill in `${NAME}` from Secrets in its own namespace. What a user typed must stay as typed. */
export function withoutSubstitution(
  manifest: JsonObject,
  typed: unknown = manifest,
  before: JsonObject = {},
): JsonObject {
  if (!hasVariable(typed) || stringAt(manifest, ...SUBSTITUTE) === 'disabled')
    return manifest;
  if (hasVariable(before)) {
    throw new ConflictError(
      'Its manifest in Git uses ${...} variables, so a value that contains "${" could be replaced. Change it in Git.',
    );
  }
  return applyEdits(manifest, [{ path: SUBSTITUTE, value: 'disabled' }]);
}

/** Whether the cluster has all that Git says. It may have more, from defaults. */
function covers(live: JsonValue | undefined, stored: JsonValue): boolean {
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
    : live === stored;
}

/** An object that Git leaves to its default loses that default once one of its fields is written. */
function spelledOut(
  manifest: JsonObject,
  path: string[],
  spec: JsonSchema,
): JsonObject {
  let result = manifest;
  let schema: JsonSchema | undefined = { properties: { spec } };
  for (let depth = 1; depth < path.length; depth++) {
    const above = path.slice(0, depth);
    schema = memberSchema(schema, path[depth - 1]);
    if (valueAt(result, above) === undefined && isJsonObject(schema?.default))
      result = applyEdits(result, [{ path: above, value: schema.default }]);
  }
  return result;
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
}): JsonObject {
  const { stored, live, schema } = sides;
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
        message:
          'Git has another value for this than the cluster. Wait until that is synced, or change it in Git.',
      })),
    );
  }
  let merged = edits.reduce(
    (manifest, edit) =>
      applyEdits(spelledOut(manifest, edit.path, schema), [edit]),
    stored,
  );
  const notes = ['metadata', 'annotations'];
  if (edits.length && sameValue(valueAt(merged, notes), {}))
    merged = applyEdits(merged, [{ path: notes }]);
  return withoutSubstitution(merged, edits, stored);
}
