/* What the examples that use provider-sql compose. */
import { SECRET, SQL_API } from '../../kube/kinds';
import { Fields, isTrue, KubeObject } from '../../kube/types';
import { encode, EXTERNAL_NAME, sha256, Strings } from '../runtime/objects';
import type { ForProvider } from '../sql/kinds';
import { resource } from './resourcePart';
import { Composer, Composite, Part } from './types';

type SqlObject = KubeObject<{
  forProvider: ForProvider;
  writeConnectionSecretToRef?: { name: string };
}>;

const idOf = (name: unknown, { metadata }: Composite) =>
  `${String(name).replaceAll('-', '_').slice(0, 40)}_${sha256(metadata.uid).slice(0, 12)}`;

function role(
  seen: KubeObject | undefined,
  { id, secret }: { id: string; secret: string },
  settings: Fields,
): Part {
  return {
    annotations: { [EXTERNAL_NAME]: id },
    ...resource(SQL_API, 'Role', seen, {
      forProvider: {
        ...settings,
        privileges: {
          login: true,
          inherit: true,
          superUser: false,
          createDb: false,
          createRole: false,
          replication: false,
          bypassRls: false,
        },
      },
      writeConnectionSecretToRef: { name: secret },
    }),
  };
}

function connection(
  name: string,
  seen: KubeObject | undefined,
  login: Strings | undefined,
  database: string,
): Part {
  const data = {
    ...(login?.password ? encode(login) : seen?.data),
    ...encode({ database }),
  };
  return { ...SECRET, name, ready: 'password' in data, body: { data } };
}

export const dbInstance: Composer = async ({ xr, parts: seen, readSecret }) => {
  const { name, namespace } = xr.metadata;
  const { rotatedAt } = xr.spec;
  const id =
    seen.role?.metadata.annotations?.[EXTERNAL_NAME] ??
    idOf(xr.spec.name, xr).replace(/^pg_/, 'db_pg_');
  const { spec } = (seen.role ?? {}) as Partial<SqlObject>;
  const published = spec?.writeConnectionSecretToRef?.name ?? `${name}-role`;
  const secret =
    rotatedAt && isTrue(seen.role, 'Ready')
      ? `${name}-role-rotated`
      : published;
  const parts: Record<string, Part> = {
    role: role(
      seen.role,
      { id, secret },
      { connectionLimit: -1, passwordRotationTrigger: rotatedAt },
    ),
  };
  if (seen.database || parts.role.ready) {
    parts.database = {
      annotations: { [EXTERNAL_NAME]: id },
      ...resource(SQL_API, 'Database', seen.database, {
        forProvider: { owner: id },
      }),
    };
  }
  if (seen.grant || isTrue(seen.database, 'Ready')) {
    parts.grant = {
      annotations: { 'crossplane-portal.io/deleted-with': 'database' },
      ...resource(SQL_API, 'Grant', seen.grant, {
        managementPolicies: ['Observe', 'Create', 'Update', 'LateInitialize'],
        forProvider: {
          role: id,
          database: id,
          privileges: ['CONNECT', 'CREATE', 'TEMPORARY'],
          revokePublicOnDb: true,
        },
      }),
    };
  }
  if (seen.connection || isTrue(seen.grant, 'Ready')) {
    const login = await readSecret(published, namespace);
    parts.connection = connection(
      `${name}-connection`,
      seen.connection,
      login,
      id,
    );
  }
  return { parts };
};

/** The stand-in fetches no objects for a composer, so this learns the database's name from its Secret. */
export const readOnlyLogin: Composer = async ({
  xr,
  parts: seen,
  readSecret,
}) => {
  const { name, namespace } = xr.metadata;
  const { database: target, limitConnections, maxConnections } = xr.spec;
  const id = `ro_${idOf(name, xr)}`;
  const secret = `${name}.role`;
  const database =
    (seen.connect as SqlObject | undefined)?.spec.forProvider.database ??
    (await readSecret(`${target}-connection`, namespace))?.database;
  const connectionLimit = limitConnections ? maxConnections : -1;
  const login = role(seen.role, { id, secret }, { connectionLimit });
  const parts: Record<string, Part> = {
    role: { ...login, ready: login.ready && !!database },
  };
  if (!database || !(seen.connect || login.ready)) return { parts };

  parts.connect = resource(SQL_API, 'Grant', seen.connect, {
    forProvider: { role: id, database, privileges: ['CONNECT'] },
  });
  parts.read = resource(SQL_API, 'Grant', seen.read, {
    forProvider: { role: id, memberOf: 'pg_read_all_data' },
  });
  if (seen.connect)
    parts.usage = resource(
      'protection.crossplane.io/v1beta1',
      'Usage',
      seen.usage,
      {
        reason: `The read-only login ${name} uses it`,
        of: {
          apiVersion: xr.apiVersion,
          kind: 'DbInstance',
          resourceRef: { name: target },
        },
        by: {
          apiVersion: SQL_API,
          kind: 'Grant',
          resourceRef: { name: seen.connect.metadata.name },
        },
      },
    );
  if (seen.connection || (parts.connect.ready && parts.read.ready))
    parts.connection = connection(
      `${name}-login`,
      seen.connection,
      await readSecret(secret, namespace),
      database,
    );
  return { parts };
};
