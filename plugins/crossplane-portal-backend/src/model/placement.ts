/*
 * An XRD can define two kinds and several versions. This picks the one that
 * serves a namespace.
 */
import {
  NO_NAMESPACE,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ApiType } from './kinds';
import { injectedFields, type MachineryShape } from './machinery';
import type { Xrd, XrdVersion } from './xrd';

/** How the resources of an offering are read and written in one namespace, or at cluster scope. */
export interface Placement {
  type: ApiType;
  shape: MachineryShape;
  /** Undefined at cluster scope. */
  namespace?: string;
  version: XrdVersion;
  /** The version's schema, less the properties that Crossplane replaces with its own. */
  schema: JsonSchema;
}

/** Undefined where the offering has no such version or no resources at that scope. */
export function placementOf(
  xrd: Xrd,
  namespace: string,
  versionName = xrd.summary.version,
): Placement | undefined {
  const namespaced = namespace !== NO_NAMESPACE;
  const type = (namespaced && xrd.claim) || xrd.composite;
  const version = xrd.versions.find(({ name }) => name === versionName);
  if (!version || type.namespaced !== namespaced) return undefined;

  const compositeShape =
    xrd.summary.scope === 'LegacyCluster' ? 'legacy' : 'modern';
  const shape = type === xrd.claim ? 'claim' : compositeShape;
  const properties = Object.entries(version.schema.properties ?? {}).filter(
    ([key]) => !injectedFields[shape].includes(key),
  );
  return {
    type: { ...type, apiVersion: `${xrd.summary.group}/${version.name}` },
    shape,
    namespace: namespaced ? namespace : undefined,
    version,
    schema: { ...version.schema, properties: Object.fromEntries(properties) },
  };
}
