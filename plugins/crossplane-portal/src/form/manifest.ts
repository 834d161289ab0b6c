/*
 * Between a draft and the manifest that the YAML view shows and takes back. A masked password that
 * comes back untouched keeps its value. If it cannot be told which value it stood for, the text is
 * refused.
 */

import {
  formatPath,
  isJsonObject,
  REDACTED,
  replaceSensitive,
  sameValue,
  valueAt,
  withRequiredObjects,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { addedByPortal, placedInSpec, splitSpec } from './crossplaneFields';
import type { Draft, LeftOut } from './draft';
import { formerPath } from './editor/formerPath';
import { EMPTIED } from './emptied';
import { ManifestError, textAt } from './ManifestError';
import { metadataOf, readMetadata } from './manifestMetadata';

type Offering = Pick<
  OfferingDetail,
  'group' | 'kind' | 'scope' | 'namespaced' | 'versions' | 'schema'
>;

/** The fields that have an input of their own around the YAML view, as far as a text mentions them. */
export type Stated = Partial<
  Pick<
    Draft,
    | 'name'
    | 'namespace'
    | 'version'
    | 'composition'
    | 'components'
    | 'system'
    | 'expiresAt'
    | 'onExpiry'
  >
>;

/** What the YAML view shows of a draft: for a new resource, all that the backend would send. */
export function manifestOf(
  draft: Draft,
  offering: Offering,
  masked: boolean,
): JsonObject {
  const { schema } = offering;
  const spec = masked
    ? replaceSensitive(schema, draft.spec, value =>
        value === EMPTIED || value === '' ? value : REDACTED,
      )
    : draft.spec;
  const crossplaneFields = {
    ...addedByPortal(draft, offering),
    ...draft.crossplaneFields,
    ...(draft.composition && { compositionRef: { name: draft.composition } }),
  };
  return {
    apiVersion: `${offering.group}/${draft.version}`,
    kind: offering.kind,
    metadata: metadataOf(draft, offering.namespaced),
    spec: {
      ...(withRequiredObjects(schema, spec) as JsonObject),
      ...placedInSpec(crossplaneFields, offering),
    },
  };
}

const TOP_LEVEL = ['apiVersion', 'kind', 'metadata', 'spec', 'status'];

function isManifest(value: JsonObject, schema: JsonSchema): boolean {
  const declared = Object.keys(schema.properties ?? {});
  return (
    ['apiVersion', 'kind', 'spec'].every(key => key in value) ||
    ['apiVersion', 'spec'].some(key => key in value && !declared.includes(key))
  );
}

/** `kubectl get -o yaml` prints a list unless it is given a name. */
function onlyItemOf(value: JsonValue, schema: JsonSchema): JsonValue {
  if (!isJsonObject(value)) return value;
  const { kind, items } = value;
  const isList =
    typeof kind === 'string' &&
    kind.endsWith('List') &&
    ('apiVersion' in value || !schema.properties?.items);
  if (!isList || !Array.isArray(items)) return value;
  if (items.length === 1) return items[0];
  throw new ManifestError('notOneItem', { items: `${items.length}` });
}

/** Checks that the manifest is one of this offering, and gives the version that it names. */
function versionIn(manifest: JsonObject, offering: Offering) {
  const stray = Object.keys(manifest).find(key => !TOP_LEVEL.includes(key));
  if (stray) throw new ManifestError('misplaced', { field: stray });

  // The composite resource behind a claim has the same spec, under a kindred name.
  const found = textAt(manifest, ['kind']) ?? offering.kind;
  if (
    ![offering.kind, `X${offering.kind}`, `Composite${offering.kind}`].includes(
      found,
    ) &&
    `${found}Claim` !== offering.kind
  ) {
    throw new ManifestError('otherKind', { found, kind: offering.kind });
  }
  const apiVersion = textAt(manifest, ['apiVersion']);
  const served = offering.versions.find(
    ({ name }) => apiVersion === `${offering.group}/${name}`,
  );
  if (apiVersion && !served)
    throw new ManifestError('otherVersion', { apiVersion });

  return served?.name;
}

/** Puts back the values that the view masked. */
function unmasked(spec: JsonObject, draft: Draft, schema: JsonSchema) {
  const [edited, old] = [spec, draft.spec].map(side =>
    replaceSensitive(schema, side, () => REDACTED),
  );
  return replaceSensitive(schema, spec, (value, path) => {
    if (value !== REDACTED) return value;
    const hidden = valueAt(draft.spec, formerPath(schema, path, edited, old));
    if (typeof hidden === 'string') return hidden;
    if (valueAt(draft.base, path) === REDACTED) return REDACTED;
    throw new ManifestError('maskedMoved', {
      field: formatPath(['spec', ...path]),
    });
  }) as JsonObject;
}

/** Takes a manifest, such as `kubectl get -o yaml` prints, or a bare spec into a draft. */
export function readManifest(
  given: JsonValue | undefined,
  draft: Draft,
  offering: Offering,
): { change: Partial<Draft>; stated: Stated; leftOut: LeftOut[] } {
  const { schema } = offering;
  const editing = !!draft.base;
  const value = onlyItemOf(given ?? {}, schema);
  if (!isJsonObject(value)) throw new ManifestError('notAManifest');
  const whole = isManifest(value, schema);
  const manifest = whole ? value : { spec: value };
  const version = versionIn(manifest, offering);
  const spec = manifest.spec ?? {};
  if (!isJsonObject(spec)) throw new ManifestError('notAManifest');

  const metadata = readMetadata(manifest, offering.namespaced, editing);
  const parts = splitSpec(spec, offering, editing ? 'edit' : 'request');
  const malformed = parts.leftOut.find(({ why }) => why === 'malformed');
  if (malformed)
    throw new ManifestError('malformed', { field: malformed.field });

  // A whole manifest that names no Composition asks for none.
  const composition = parts.composition ?? (whole && !editing ? '' : undefined);
  const stated: Stated = Object.fromEntries(
    Object.entries({ ...metadata.stated, version, composition }).filter(
      ([, said]) => said !== undefined,
    ),
  );
  const moved = (['name', 'namespace', 'version'] as const).find(
    key => (stated[key] ?? draft[key]) !== draft[key],
  );
  if (editing && moved) throw new ManifestError('fixed', { field: moved });

  // What the backend adds anyway goes on following the name.
  const added = addedByPortal({ ...draft, ...stated }, offering);
  const crossplaneFields = Object.fromEntries(
    Object.entries(parts.crossplaneFields).filter(
      ([key, field]) => !sameValue(field, added[key]),
    ),
  );
  return {
    change: {
      name: draft.name,
      ...stated,
      spec: unmasked(parts.spec, draft, schema),
      crossplaneFields,
    },
    stated,
    leftOut: [...metadata.leftOut, ...parts.leftOut],
  };
}
