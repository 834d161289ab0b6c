/*
 * A manifest's metadata. A request can set only the name, the namespace and the portal's annotations
 * for links and expiry: any other label or annotation can steer a provider, a GitOps agent or the
 * portal itself. So the rest is left out, and named.
 */

import {
  annotations,
  formatPath,
  isJsonObject,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Draft, LeftOut } from './draft';
import { ManifestError, textAt } from './ManifestError';

const LINKS: string[] = [
  annotations.components,
  annotations.system,
  annotations.expiresAt,
  annotations.onExpiry,
];
const EXTERNAL_NAME = 'crossplane.io/external-name';
const MANAGED = [
  annotations.requestId,
  annotations.requestedBy,
  'crossplane.io/composite',
  'crossplane.io/claim-name',
  'crossplane.io/claim-namespace',
  'crossplane.io/composition-resource-name',
];
/** The API server's and kubectl's bookkeeping, which nobody means to carry over. */
const BOOKKEEPING = [
  'creationTimestamp',
  'deletionGracePeriodSeconds',
  'deletionTimestamp',
  'generation',
  'managedFields',
  'resourceVersion',
  'selfLink',
  'uid',
  'kubectl.kubernetes.io/last-applied-configuration',
];

export function metadataOf(draft: Draft, namespaced: boolean): JsonObject {
  const links = Object.entries({
    [annotations.components]: draft.components.join(','),
    [annotations.system]: draft.system,
    [annotations.expiresAt]: draft.expiresAt,
    [annotations.onExpiry]: draft.onExpiry,
  }).filter(([, value]) => value);
  return {
    name: draft.name.trim(),
    ...(namespaced && { namespace: draft.namespace }),
    ...(links.length > 0 && { annotations: Object.fromEntries(links) }),
  };
}

function leftOutOf(
  metadata: JsonObject,
  namespaced: boolean,
  editing: boolean,
): LeftOut[] {
  const taken = ['name', ...(namespaced ? ['namespace'] : []), ...BOOKKEEPING];
  return Object.entries(metadata)
    .filter(([key, value]) => !taken.includes(key) && value !== null)
    .flatMap(([key, value]) =>
      ['labels', 'annotations'].includes(key) && isJsonObject(value)
        ? Object.keys(value).map(name => [key, name])
        : [[key]],
    )
    .flatMap((path): LeftOut[] => {
      const [group, name] = path;
      const field = formatPath(['metadata', ...path]);
      if (group === 'annotations') {
        if ([...LINKS, ...BOOKKEEPING].includes(name)) return [];
        if (name === EXTERNAL_NAME && !editing)
          return [{ field, why: 'externalName' }];
      }
      return [
        { field, why: MANAGED.includes(name) ? 'managed' : 'notSettable' },
      ];
    });
}

/** What a manifest's metadata states of the form's fields. One that it does not mention is undefined. */
export function readMetadata(
  manifest: JsonObject,
  namespaced: boolean,
  editing: boolean,
) {
  const metadata = manifest.metadata ?? {};
  if (!isJsonObject(metadata))
    throw new ManifestError('malformed', { field: 'metadata' });
  const note = (key: string) =>
    textAt(manifest, ['metadata', 'annotations', key])?.trim();
  const onExpiry = note(annotations.onExpiry);
  if (onExpiry && onExpiry !== 'delete')
    throw new ManifestError('malformed', {
      field: formatPath(['metadata', 'annotations', annotations.onExpiry]),
    });
  return {
    stated: {
      name: textAt(manifest, ['metadata', 'name']),
      namespace: namespaced
        ? textAt(manifest, ['metadata', 'namespace'])
        : undefined,
      components: note(annotations.components)
        ?.split(/[\s,[\]"']+/)
        .filter(Boolean),
      system: note(annotations.system),
      expiresAt: note(annotations.expiresAt),
      onExpiry,
    },
    leftOut: leftOutOf(metadata, namespaced, editing),
  };
}
