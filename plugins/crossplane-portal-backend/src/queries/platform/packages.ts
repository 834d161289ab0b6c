import {
  valueAt,
  type Platform,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ApiType } from '../../model/kinds';
import {
  arrayAt,
  conditionsOf,
  stringAt,
  type KubeObject,
} from '../../model/kubeObject';
import {
  clusterType,
  joinSections,
  type PlatformReader,
} from './PlatformReader';
import { reliesOnGroup, type Reliance } from './reliance';

type Package = Platform['packages']['items'][number];

const typesOf = (suffix: string) =>
  ['Provider', 'Function', 'Configuration'].map(kind =>
    clusterType('pkg.crossplane.io/v1', `${kind}${suffix}`),
  );

/** Splits `host:5000/org/name:v1@sha256:...`. A tag says more than a digest. */
export function splitReference(
  reference: string,
): Pick<Package, 'source' | 'version'> {
  const [named, digest] = reference.split('@');
  const [, source = named, tag] = /^(.*):([^:/]+)$/.exec(named) ?? [];
  return { source, version: tag ?? digest };
}

function stateOf({ json }: KubeObject): Pick<Package, 'state' | 'message'> {
  const conditions = conditionsOf(json).filter(
    ({ type }) => type === 'Installed' || type === 'Healthy',
  );
  const bad = conditions.find(({ status }) => status === 'False');
  if (bad) return { state: 'unhealthy', message: bad.message ?? bad.reason };
  const healthy =
    conditions.filter(({ status }) => status === 'True').length === 2;
  return {
    state: healthy ? 'healthy' : 'unknown',
    message: conditions.find(({ status }) => status === 'Unknown')?.message,
  };
}

/** `installed` names what the package's revisions installed: definitions, XRDs and Compositions. */
function relies(
  reliance: Reliance,
  { kind, name }: Pick<Package, 'kind' | 'name'>,
  installed: string[],
): boolean {
  const { offering, pipelines } = reliance;
  if (kind === 'Function')
    return pipelines.some(({ steps }) =>
      steps.some(step => step.function === name),
    );
  if (kind === 'Configuration')
    return (
      installed.includes(offering) ||
      pipelines.some(({ composition }) => installed.includes(composition))
    );
  return [
    ...new Set(installed.map(definition => definition.replace(/^[^.]*\./, ''))),
  ].some(group => reliesOnGroup(reliance, group));
}

export async function readPackages(
  reader: PlatformReader,
  reliances: Reliance[],
): Promise<Platform['packages']> {
  const revisions = await reader.listAll(
    typesOf('Revision'),
    ({ metadata, json }, { kind }) => ({
      of: `${kind.replace('Revision', '')}/${metadata.labels?.['pkg.crossplane.io/package']}`,
      installed: arrayAt(json, 'status', 'objectRefs').flatMap(
        ref => stringAt(ref, 'name') ?? [],
      ),
    }),
  );
  const packages = await reader.listAll(
    typesOf(''),
    (object, { kind }): Package => {
      const { name } = object.metadata;
      const installed = revisions.items
        .filter(({ of }) => of === `${kind}/${name}`)
        .flatMap(revision => revision.installed);
      return {
        kind,
        name,
        ...splitReference(stringAt(object.json, 'spec', 'package') ?? ''),
        ...stateOf(object),
        offerings: reliances
          .filter(reliance => relies(reliance, { kind, name }, installed))
          .map(({ offering }) => offering),
      };
    },
  );
  return joinSections([packages, { items: [], gaps: revisions.gaps }]);
}

/** A ProviderConfig can hold credentials inline, under any name, so only these few fields are ever read. */
export function readProviderConfigs(
  reader: PlatformReader,
  served: ApiType[],
): Promise<Platform['providerConfigs']> {
  return reader.listAll(
    served.filter(
      ({ kind }) =>
        kind === 'ProviderConfig' || kind === 'ClusterProviderConfig',
    ),
    ({ metadata: { name, namespace }, json }, { apiVersion, kind }) => {
      const users = valueAt(json, ['status', 'users']);
      const source = stringAt(json, 'spec', 'credentials', 'source');
      return {
        apiVersion,
        kind,
        namespace,
        name,
        credentialsSource: source?.match(/^[A-Z][A-Za-z]*$/)?.[0],
        users: typeof users === 'number' ? users : undefined,
      };
    },
  );
}
