/*
 * Reads an XRD of Crossplane 1 or 2 into the one shape that an offering is made
 * from.
 */
import { createHash } from 'node:crypto';
import {
  annotations,
  specSchemaOf,
  valueAt,
  type JsonSchema,
  type JsonValue,
  type OfferingSummary,
  type Preset,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { splitList } from './entityRefs';
import { limitsIn, type Limits } from './health/limits';
import type { ApiType } from './kinds';
import {
  arrayAt,
  conditionsOf,
  findCondition,
  objectAt,
  stringAt,
  type KubeObject,
} from './kubeObject';
import { readActions, type ActionDefinition } from './offering/actions';
import { readPresets } from './offering/presets';
import { publishingIn } from './offering/publishing';
import { isKeyValue } from './printerColumns';

export interface XrdVersion {
  name: string;
  deprecated: boolean;
  deprecationWarning?: string;
  /** The authored spec, as far as Crossplane keeps it. */
  schema: JsonSchema;
  statusSchema: JsonSchema;
  maxNameLength: number;
  columns: { name: string; description?: string; jsonPath: string }[];
}

/** An XRD, in the same shape whichever API version or scope it has. */
export interface Xrd {
  uid: string;
  summary: Omit<OfferingSummary, 'cluster' | 'canCreate' | 'problem'>;
  /** Both types are in the referenceable version. */
  composite: ApiType;
  claim?: ApiType;
  /** The served ones. */
  versions: XrdVersion[];
  defaultComposition?: string;
  enforcedComposition?: string;
  defaultUpdatePolicy?: string;
  defaultRevisionSelector?: JsonValue;
  /** The only keys that are offered from connection Secrets. */
  connectionKeys?: string[];
  /** The keys of connection Secrets whose values are no secret. */
  plainKeys: string[];
  /** Markdown. */
  guide?: string;
  /** Secrets that operators create, each as `Kind.group/name-pattern`. */
  operatorSecrets: string[];
  limits: Partial<Limits>;
  /** The CEL expression for the price of its resources. */
  monthlyCost?: string;
  /** Not every version need accept each. */
  presets: Preset[];
  actions: ActionDefinition[];
  /** Whether its CRD exists, even if that is of an older edit. */
  established: boolean;
  /** Why it cannot be used, as far as the XRD itself shows. */
  problem?: string;
}

export function readVersion(version: JsonValue): XrdVersion {
  const schema = objectAt(version, 'schema', 'openAPIV3Schema');
  const limit = valueAt(schema, [
    'properties',
    'metadata',
    'properties',
    'name',
    'maxLength',
  ]);
  return {
    name: stringAt(version, 'name') ?? '',
    deprecated: valueAt(version, ['deprecated']) === true,
    deprecationWarning: stringAt(version, 'deprecationWarning'),
    schema: specSchemaOf(schema),
    statusSchema: specSchemaOf({
      properties: { spec: objectAt(schema, 'properties', 'status') },
    }),
    maxNameLength: typeof limit === 'number' ? Math.min(limit, 63) : 63,
    columns: arrayAt(version, 'additionalPrinterColumns').map(column => ({
      name: stringAt(column, 'name') ?? '',
      description: stringAt(column, 'description'),
      jsonPath: stringAt(column, 'jsonPath') ?? '',
    })),
  };
}

/** The spec's schema in the version that the portal reads resources in. */
export const mainSchemaOf = ({ versions, summary }: Xrd) =>
  versions.find(({ name }) => name === summary.version)?.schema;

function problemOf(
  { metadata, json }: KubeObject,
  hasClaim: boolean,
): string | undefined {
  if (metadata.deletionTimestamp) return 'Its XRD is being deleted.';
  const conditions = conditionsOf(json);
  const established = findCondition(conditions, 'Established');
  if (
    established?.status !== 'True' ||
    !stringAt(json, 'status', 'controllers', 'compositeResourceType', 'kind')
  ) {
    return 'Crossplane has not established its XRD.';
  }
  if (hasClaim && findCondition(conditions, 'Offered')?.status !== 'True')
    return 'Crossplane does not offer its claim.';
  if (
    (established.observedGeneration ?? Infinity) < (metadata.generation ?? 0)
  ) {
    return 'Crossplane has not accepted the last change to its XRD.';
  }
  return undefined;
}

/** A deleted XRD keeps its CRD until its last resource has gone, which may be never. */
function hasCrd({ json }: KubeObject): boolean {
  const { status, reason } =
    findCondition(conditionsOf(json), 'Established') ?? {};
  return status === 'True' || reason === 'TerminatingCompositeResource';
}

function scopeOf(spec: JsonValue): OfferingSummary['scope'] {
  const scope = stringAt(spec, 'scope');
  return scope === 'Namespaced' || scope === 'Cluster'
    ? scope
    : 'LegacyCluster';
}

/** Never throws: an XRD of any shape is listed, at worst with a problem. */
export function readXrd(object: KubeObject): Xrd {
  const { metadata, json } = object;
  const spec = objectAt(json, 'spec');
  const notes = metadata.annotations ?? {};
  const scope = scopeOf(spec);
  const group = stringAt(spec, 'group') ?? '';
  const served = arrayAt(spec, 'versions').filter(
    version => valueAt(version, ['served']) === true,
  );
  const main =
    served.find(version => valueAt(version, ['referenceable']) === true) ??
    served[0];
  const version = stringAt(main, 'name') ?? '';
  const versions = served.map(readVersion);

  const typeOf = (names: string, namespaced: boolean): ApiType => ({
    apiVersion: `${group}/${version}`,
    kind: stringAt(spec, names, 'kind') ?? metadata.name,
    plural: stringAt(spec, names, 'plural') ?? '',
    namespaced,
    categories: [names === 'names' ? 'composite' : 'claim'],
  });
  const composite = typeOf('names', scope === 'Namespaced');
  const claim =
    scope === 'LegacyCluster' && stringAt(spec, 'claimNames', 'kind')
      ? typeOf('claimNames', true)
      : undefined;
  const { kind, namespaced } = claim ?? composite;
  const connectionKeys = notes[annotations.connectionKeys];

  return {
    uid: metadata.uid,
    summary: {
      name: metadata.name,
      group,
      kind,
      scope,
      namespaced,
      title: notes[annotations.title] || kind,
      description:
        notes[annotations.description] ||
        stringAt(main, 'schema', 'openAPIV3Schema', 'description') ||
        stringAt(
          main,
          'schema',
          'openAPIV3Schema',
          'properties',
          'spec',
          'description',
        ),
      icon: notes[annotations.icon],
      category: notes[annotations.category],
      ...publishingIn(notes),
      hidden: notes[annotations.hidden] === 'true',
      template: notes[annotations.template] !== 'false',
      hasKeyValues:
        versions
          .find(({ name }) => name === version)
          ?.columns.some(isKeyValue) || undefined,
      version,
      versions: versions.map(({ name, deprecated, deprecationWarning }) => ({
        name,
        deprecated,
        deprecationWarning,
      })),
      revision: createHash('sha256')
        .update(JSON.stringify([metadata.uid, metadata.generation, notes]))
        .digest('hex')
        .slice(0, 12),
    },
    composite,
    claim,
    versions,
    defaultComposition: stringAt(spec, 'defaultCompositionRef', 'name'),
    enforcedComposition: stringAt(spec, 'enforcedCompositionRef', 'name'),
    defaultUpdatePolicy: stringAt(spec, 'defaultCompositionUpdatePolicy'),
    defaultRevisionSelector: spec.defaultCompositionRevisionSelector,
    connectionKeys:
      connectionKeys === undefined ? undefined : splitList(connectionKeys),
    plainKeys: splitList(notes[annotations.plainKeys]),
    guide: notes[annotations.guide] || undefined,
    operatorSecrets: splitList(notes[annotations.connectionSecrets]),
    limits: limitsIn(notes),
    monthlyCost: notes[annotations.monthlyCost],
    presets: readPresets(notes[annotations.presets]).entries,
    actions: readActions(notes[annotations.actions]).entries,
    established: Boolean(main) && hasCrd(object),
    problem: main
      ? problemOf(object, claim !== undefined)
      : 'Its XRD serves no version.',
  };
}
