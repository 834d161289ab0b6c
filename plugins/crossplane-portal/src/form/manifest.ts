/*
 * Between a draft and the manifest that the YAML view shows and takes back. A masked password that
 * comes back untouched keeps its value. If it cannot be told which value it stood for, the text is
 * refused.
 */

import {
  formatPath,
  isCrossplaneField,
  isJsonObject,
  REDACTED,
  replaceSensitive,
  valueAt,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Draft } from './draft';
import { formerPath } from './editor/formerPath';
import { EMPTIED } from './emptied';

type Offering = Pick<
  OfferingDetail,
  'group' | 'kind' | 'namespaced' | 'versions' | 'schema' | 'compositions'
>;

/** What the YAML view shows of a draft. */
export function manifestOf(
  draft: Draft,
  offering: Offering,
  masked: boolean,
): JsonObject {
  const { name, namespace, spec, version } = draft;
  return {
    apiVersion: `${offering.group}/${version}`,
    kind: offering.kind,
    metadata: { name: name.trim(), ...(offering.namespaced && { namespace }) },
    spec: masked
      ? replaceSensitive(offering.schema, spec, value =>
          value === EMPTIED ? value : REDACTED,
        )
      : spec,
  };
}

/** `problem` names one of the form's messages, and `values` fill it in. */
export class ManifestError extends Error {
  constructor(
    readonly problem:
      | 'notAManifest'
      | 'otherKind'
      | 'otherVersion'
      | 'notText'
      | 'misplaced'
      | 'fixed'
      | 'maskedMoved',
    readonly values: Record<string, string> = {},
  ) {
    super(problem);
  }
}

const TOP_LEVEL = ['apiVersion', 'kind', 'metadata', 'spec', 'status'];

function isManifest(value: JsonObject, schema: JsonSchema): boolean {
  const declared = Object.keys(schema.properties ?? {});
  return (
    ['apiVersion', 'kind', 'spec'].every(key => key in value) ||
    ['apiVersion', 'spec'].some(key => key in value && !declared.includes(key))
  );
}

function textAt(manifest: JsonObject, path: string[]): string | undefined {
  const value = valueAt(manifest, path) ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  throw new ManifestError('notText', { field: formatPath(path) });
}

function readHeader(manifest: JsonObject, draft: Draft, offering: Offering) {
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

  const namespace = offering.namespaced
    ? textAt(manifest, ['metadata', 'namespace'])
    : undefined;
  const header = {
    name: textAt(manifest, ['metadata', 'name']) ?? draft.name,
    namespace: namespace ?? draft.namespace,
    version: served?.name ?? draft.version,
  };
  const moved = (['name', 'namespace', 'version'] as const).find(
    key => header[key] !== draft[key],
  );
  if (draft.base && moved) throw new ManifestError('fixed', { field: moved });
  return header;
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

/** A spec without the fields that Crossplane manages, which a request cannot set. */
export function authoredSpec(spec: JsonObject, schema: JsonSchema): JsonObject {
  return Object.fromEntries(
    Object.entries(spec).filter(([key]) => !isCrossplaneField(schema, key)),
  );
}

/** Takes a manifest, such as `kubectl get -o yaml` prints, or a bare spec into a draft. */
export function readManifest(
  given: JsonValue | undefined,
  draft: Draft,
  offering: Offering,
): { change: Partial<Draft>; leftOut: string[] } {
  const { schema } = offering;
  const value = given ?? {};
  if (!isJsonObject(value)) throw new ManifestError('notAManifest');
  const manifest = isManifest(value, schema) ? value : { spec: value };
  const whole = manifest.spec ?? {};
  if (!isJsonObject(whole)) throw new ManifestError('notAManifest');

  const spec = authoredSpec(whole, schema);
  const named = valueAt(whole.crossplane ?? whole, ['compositionRef', 'name']);
  const composition = draft.base
    ? undefined
    : offering.compositions.find(({ name }) => name === named)?.name;
  const leftOut = [
    ...['labels', 'annotations']
      .filter(key => valueAt(manifest, ['metadata', key]))
      .map(key => `metadata.${key}`),
    ...Object.keys(whole)
      .filter(key => isCrossplaneField(schema, key))
      .map(key => `spec.${key}`),
  ];
  return {
    change: {
      ...readHeader(manifest, draft, offering),
      ...(composition && { composition }),
      spec: unmasked(spec, draft, schema),
    },
    leftOut,
  };
}
