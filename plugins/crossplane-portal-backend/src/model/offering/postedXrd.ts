import {
  dnsName,
  isJsonObject,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuse } from '../errors';
import { arrayAt, kubeObject, objectAt, stringAt } from '../kubeObject';
import { postedManifest } from '../postedManifest';
import { readXrd, type Xrd } from '../xrd';

const FIELD = 'xrd';

/** The annotations as Kubernetes would take them. The usual mistake is a list or a `true` that is not written as text. */
function annotationsOf(manifest: JsonObject): JsonObject {
  const notes = objectAt(manifest, 'metadata', 'annotations');
  for (const [key, value] of Object.entries(notes))
    if (typeof value !== 'string')
      refuse(
        [FIELD, 'metadata', 'annotations', key],
        `An annotation must be text. ${Array.isArray(value) || isJsonObject(value) ? 'Put a | after its colon.' : 'Put its value in quotes.'}`,
      );
  return notes;
}

/** Reads an XRD that someone has pasted or posted, as the offering that it would be. */
export function readPostedXrd(given: string | JsonObject): {
  manifest: JsonObject;
  xrd: Xrd;
} {
  const manifest = postedManifest(FIELD, 'CompositeResourceDefinition', given);
  const spec = objectAt(manifest, 'spec');
  const [group, , plural] = [
    ['group'],
    ['names', 'kind'],
    ['names', 'plural'],
  ].map(
    path =>
      stringAt(spec, ...path) || refuse([FIELD, 'spec', ...path], 'Required.'),
  );
  const name = `${plural}.${group}`;
  if (!dnsName.safeParse(name).success)
    refuse(
      [FIELD, 'spec'],
      'The group and the plural take only lower-case letters, digits, hyphens and dots.',
    );
  if (stringAt(manifest, 'metadata', 'name') !== name)
    refuse([FIELD, 'metadata', 'name'], `It must be ${name}.`);
  if (!arrayAt(spec, 'versions').some(one => objectAt(one).served === true))
    refuse([FIELD, 'spec', 'versions'], 'No version has served: true.');

  // The API server would fill in the scope, by the version of its API.
  const isModern = stringAt(manifest, 'apiVersion')?.endsWith('/v2');
  const xrd = readXrd(
    kubeObject({
      ...manifest,
      metadata: { name, annotations: annotationsOf(manifest) },
      spec: { scope: isModern ? 'Namespaced' : 'LegacyCluster', ...spec },
    }),
  );
  return { manifest, xrd: { ...xrd, problem: undefined } };
}
