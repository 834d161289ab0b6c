import type { Config } from '@backstage/config';
import {
  isJsonObject,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';

function listedClusters(config: Config): Config[] {
  return (
    config.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ?? []
  )
    .filter(method => method.getOptionalString('type') === 'config')
    .flatMap(method => method.getOptionalConfigArray('clusters') ?? []);
}

function entryNamed(name: unknown, config: Config): Config | undefined {
  return listedClusters(config).find(
    entry => entry.getOptionalString('name') === name,
  );
}

const AUTH_PROVIDER = 'kubernetes.io/auth-provider';
const CLOUDS = ['aws', 'azure', 'googleServiceAccount'] as const;

/** As the Kubernetes plugin gathers it from an entry, in a class that it does not export. */
function authMetadataOf(entry: Config): Record<string, string> {
  const block = entry.getOptional('authMetadata');
  const given = Object.entries({
    [AUTH_PROVIDER]: entry.getOptionalString('authProvider'),
    serviceAccountToken: entry.getOptionalString('serviceAccountToken'),
    'kubernetes.io/aws-assume-role': entry.getOptionalString('assumeRole'),
    'kubernetes.io/aws-external-id': entry.getOptionalString('externalId'),
    ...(isJsonObject(block) && block),
  });
  return Object.fromEntries(
    given.flatMap(([key, value]) => (value ? [[key, String(value)]] : [])),
  );
}

/** An entry whose credential comes from a cloud, with nobody signed in. */
export interface CloudCluster {
  name: string;
  authProvider: (typeof CLOUDS)[number];
  authMetadata: Record<string, string>;
}

export function cloudClusterNamed(
  name: unknown,
  config: Config,
): CloudCluster | undefined {
  const entry = name === undefined ? undefined : entryNamed(name, config);
  if (!entry) return undefined;
  const authMetadata = authMetadataOf(entry);
  const authProvider = CLOUDS.find(id => id === authMetadata[AUTH_PROVIDER]);
  return (
    authProvider && {
      name: entry.getString('name'),
      authProvider,
      authMetadata,
    }
  );
}

const CONNECTION_KEYS = [
  'kubeconfig',
  'inCluster',
  'url',
  'token',
  'caData',
  'caFile',
  'skipTLSVerify',
];

/**
 * Fills in a cluster's connection from the entry of Backstage's `kubernetes`
 * config that its `kubernetesCluster` names. Returns a problem as text.
 */
export function withBorrowedConnection(
  cluster: JsonObject,
  config: Config,
): JsonObject | string {
  const name = cluster.kubernetesCluster;
  if (name === undefined) return cluster;
  const own = CONNECTION_KEYS.find(key => key in cluster);
  if (own) return `Set either this or ${own}`;

  const entry = entryNamed(name, config);
  if (!entry) {
    const names = listedClusters(config).map(other =>
      other.getOptionalString('name'),
    );
    return `kubernetes.clusterLocatorMethods lists no cluster ${JSON.stringify(name)}. It lists: ${names.join(', ') || 'none'}`;
  }
  const values = entry.get();
  const borrowed = Object.entries(isJsonObject(values) ? values : {}).filter(
    ([key]) =>
      ['title', 'url', 'caData', 'caFile', 'skipTLSVerify'].includes(key),
  );
  const connection = { ...Object.fromEntries(borrowed), ...cluster };
  if (cluster.credentialProvider || cloudClusterNamed(name, config))
    return connection;
  const { [AUTH_PROVIDER]: authProvider, serviceAccountToken: token } =
    authMetadataOf(entry);
  return token && authProvider === 'serviceAccount'
    ? { ...connection, token }
    : `The cluster "${name}" needs authProvider: serviceAccount and a serviceAccountToken, or one of ${CLOUDS.join(', ')}, since the portal watches it while nobody is signed in. Otherwise set credentialProvider, or use inCluster for the pod's own account`;
}
