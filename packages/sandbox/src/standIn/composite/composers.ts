import { randomBytes } from 'node:crypto';
import { Fields } from '../../kube/types';
import { sha256 } from '../runtime/objects';
import { resource } from './resourcePart';
import { dbInstance, readOnlyLogin } from './sqlComposers';
import { Composer, Part } from './types';

export const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };

function configMap(
  data: Fields,
  place: Pick<Part, 'name' | 'namespace'> = {},
): Part {
  return { ...CONFIG_MAP, ...place, ready: true, body: { data } };
}

const withoutItsProvider: Composer = async () => {
  throw new Error(
    'cannot check if composed resource "vpc" is namespaced (a VpcV1 named ): failed to get restmapping: no matches for kind "VpcV1" in version "vpc.opentelekomcloud.m.crossplane.io/v1alpha1"',
  );
};

const bucket: Composer = async ({ xr: { spec } }) => ({
  parts: {
    settings: configMap({
      region: spec.region,
      versioning: String(spec.versioning),
      tags: JSON.stringify(spec.tags ?? {}),
    }),
  },
});

const application: Composer = async ({
  xr: { metadata, spec },
  parts: seen,
}) => {
  const { team, environment, logLevel } = spec;
  const production = environment === 'production';
  return {
    parts: {
      database: resource(
        'database.example.org/v1alpha1',
        'DbInstance',
        seen.database,
        {
          name: 'app',
          team,
          flavor: production ? 'medium' : 'small',
          size: production ? 100 : 40,
        },
      ),
      bucket: resource('storage.example.org/v1alpha1', 'Bucket', seen.bucket, {
        versioning: production,
        tags: { team },
      }),
      config: configMap(
        {
          ENVIRONMENT: environment,
          LOG_LEVEL: logLevel,
          DATABASE_SECRET:
            seen.database && `${seen.database.metadata.name}-connection`,
          BUCKET: seen.bucket?.metadata.name,
        },
        { name: `${metadata.name}-config` },
      ),
    },
  };
};

const apiKey: Composer = async ({ xr: { metadata, spec }, readSecret }) => {
  const target = spec.writeConnectionSecretToRef;
  const published = target && (await readSecret(target.name, target.namespace));
  const token = published?.token ?? randomBytes(20).toString('hex');
  const clientId = metadata.name;
  const data = {
    clientId,
    service: spec.service,
    access: spec.access,
    tokenSha256: sha256(token),
  };
  return {
    parts: {
      registration: configMap(data, { namespace: 'crossplane-system' }),
    },
    connection: { clientId, token },
  };
};

/** The code that stands in for each example's Composition, by that one's name. */
export const EXAMPLE_COMPOSERS: Record<string, Composer> = {
  'dbinstance-sql': dbInstance,
  'dbinstance-tcloud': withoutItsProvider,
  'readonlylogin-sql': readOnlyLogin,
  'bucket-configmap': bucket,
  application,
  apikey: apiKey,
};
