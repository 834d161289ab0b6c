import {
  dnsName,
  isJsonObject,
  refusal,
  type FieldPath,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuse } from '../errors';
import { arrayAt, kubeObject, objectAt, stringAt } from '../kubeObject';
import { postedManifest } from '../postedManifest';
import { readXrd, type Xrd } from '../xrd';
import { likelyMeant } from './likelyMeant';

const FIELD = 'xrd';

/** The keys that decide what an offering is, in each part of an XRD above its schema. */
const KEYS = {
  metadata: ['name', 'annotations'],
  spec: [
    'group',
    'names',
    'claimNames',
    'scope',
    'versions',
    'defaultCompositionRef',
    'enforcedCompositionRef',
  ],
  version: ['name', 'served', 'referenceable', 'deprecated', 'schema'],
  schema: ['openAPIV3Schema'],
};

/** Only a near miss is refused, since a later Crossplane may have more keys. */
function refuseMisspelt(part: JsonValue, path: FieldPath, known: string[]) {
  const keys = Object.keys(objectAt(part));
  const absent = known.filter(key => !keys.includes(key));
  for (const key of keys.filter(one => !known.includes(one))) {
    const meant = likelyMeant(key, absent);
    if (meant)
      refuse(
        [FIELD, ...path, key],
        refusal('xrd-key-misspelt', { suggestion: meant }),
      );
  }
}

function checkKeys(manifest: JsonObject): void {
  refuseMisspelt(objectAt(manifest, 'metadata'), ['metadata'], KEYS.metadata);
  refuseMisspelt(objectAt(manifest, 'spec'), ['spec'], KEYS.spec);
  for (const [i, version] of arrayAt(manifest, 'spec', 'versions').entries()) {
    const path = ['spec', 'versions', i];
    refuseMisspelt(version, path, KEYS.version);
    refuseMisspelt(
      objectAt(version, 'schema'),
      [...path, 'schema'],
      KEYS.schema,
    );
  }
}

/** The scopes of each version of the XRD's own API. The API server fills in the first. */
const SCOPES = new Map([
  ['apiextensions.crossplane.io/v2', ['Namespaced', 'Cluster']],
  [
    'apiextensions.crossplane.io/v1',
    ['LegacyCluster', 'Namespaced', 'Cluster'],
  ],
]);

function scopeOf(manifest: JsonObject): string {
  const scopes =
    SCOPES.get(stringAt(manifest, 'apiVersion') ?? '') ??
    refuse(
      [FIELD, 'apiVersion'],
      refusal('must-be', { expected: [...SCOPES.keys()].join(' or ') }),
    );
  const given = objectAt(manifest, 'spec').scope ?? scopes[0];
  return (
    scopes.find(scope => scope === given) ??
    refuse(
      [FIELD, 'spec', 'scope'],
      refusal('must-be', { expected: scopes.join(' or ') }),
    )
  );
}

/** The annotations as Kubernetes would take them. The usual mistake is a list or a `true` that is not written as text. */
function annotationsOf(manifest: JsonObject): JsonObject {
  const notes = objectAt(manifest, 'metadata', 'annotations');
  for (const [key, value] of Object.entries(notes))
    if (typeof value !== 'string')
      refuse(
        [FIELD, 'metadata', 'annotations', key],
        Array.isArray(value) || isJsonObject(value)
          ? refusal('annotation-not-a-block')
          : refusal('annotation-not-quoted'),
      );
  return notes;
}

/** Reads an XRD that someone has pasted or posted, as the offering that it would be. */
export function readPostedXrd(given: string | JsonObject): {
  manifest: JsonObject;
  xrd: Xrd;
} {
  const manifest = postedManifest(FIELD, 'CompositeResourceDefinition', given);
  checkKeys(manifest);
  const spec = objectAt(manifest, 'spec');
  const [group, , plural] = [
    ['group'],
    ['names', 'kind'],
    ['names', 'plural'],
  ].map(
    path =>
      stringAt(spec, ...path) ||
      refuse([FIELD, 'spec', ...path], refusal('required')),
  );
  const name = `${plural}.${group}`;
  if (!dnsName.safeParse(name).success)
    refuse([FIELD, 'spec'], refusal('xrd-name-malformed'));
  if (stringAt(manifest, 'metadata', 'name') !== name)
    refuse([FIELD, 'metadata', 'name'], refusal('must-be', { expected: name }));
  if (!arrayAt(spec, 'versions').some(one => objectAt(one).served === true))
    refuse([FIELD, 'spec', 'versions'], refusal('no-version-served'));

  const xrd = readXrd(
    kubeObject({
      ...manifest,
      metadata: { name, annotations: annotationsOf(manifest) },
      spec: { ...spec, scope: scopeOf(manifest) },
    }),
  );
  return { manifest, xrd: { ...xrd, problem: undefined } };
}
